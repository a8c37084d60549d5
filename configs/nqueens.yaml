# yaml-language-server: $schema=schema.json
# Both ways to place four queens. Try --set params.n=16 --goal count.
problem: nqueens
goal: all
strategy: dfs
params:
  n: 4
