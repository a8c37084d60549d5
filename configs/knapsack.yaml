# yaml-language-server: $schema=schema.json
# The most useful pack of at most 7.5 kg.
problem: knapsack
input: knapsack-items.csv
params:
  capacity: 7.5
