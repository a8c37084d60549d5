# yaml-language-server: $schema=schema.json
# A magic square, as MiniZinc flattens it. docs/constraints.md shows how to run a model of your own.
problem: flatzinc
input: flatzinc-magic-square.fzn
