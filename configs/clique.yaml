# yaml-language-server: $schema=schema.json
# The largest group who all know each other. Try --goal all for every maximal group.
problem: clique
input: clique-acquaintances.txt
