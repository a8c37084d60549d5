# yaml-language-server: $schema=schema.json
# Try --goal count --solution-limit 2, which tests that the solution is the only one.
problem: sudoku
input: sudoku-puzzle.txt
