predicate bt_all_different_but(array[int] of var int: x, set of int: exempt);

predicate fzn_alldifferent_except(array[int] of var int: x, set of int: exempt) =
  bt_all_different_but(x, exempt);
