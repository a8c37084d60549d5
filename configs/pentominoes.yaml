# yaml-language-server: $schema=schema.json
# One way to tile a 6 x 10 box with the twelve pentominoes. Try --goal count.
problem: exact-cover
input: pentominoes.dlx
