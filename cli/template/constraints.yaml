# yaml-language-server: $schema=@SCHEMA@
problem: build/@NAME@.so
params:
  n: 8
