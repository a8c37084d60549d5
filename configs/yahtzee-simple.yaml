# yaml-language-server: $schema=schema.json
# The shipped game with a weak bound, on which strategies differ: bt-run compare --config yahtzee-simple.yaml
problem: yahtzee
input: yahtzee-game.txt
params:
  bound: simple
strategies: [dfs, memoized, heuristic]
threads: 1
