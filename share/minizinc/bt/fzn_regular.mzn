include "bt_regular.mzn";

predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d,
                      int: q0, set of int: F) =
  bt_regular(x, Q, S, array1d(d), q0, F, 1);
