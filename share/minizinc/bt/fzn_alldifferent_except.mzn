predicate fzn_alldifferent_except(array[int] of var int: x, set of int: exempt);
