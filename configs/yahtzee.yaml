# yaml-language-server: $schema=schema.json
# The best score for one game. Try dfs, or {name: heuristic, exact_depth: 6}.
problem: yahtzee
input: yahtzee-game.txt
strategy: memoized
params:
  style: card
