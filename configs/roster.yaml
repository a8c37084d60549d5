# yaml-language-server: $schema=schema.json
# Two shifts a day for four days, as coloured exact cover. Try --goal all.
problem: exact-cover
input: roster.dlx
