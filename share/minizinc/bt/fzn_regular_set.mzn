include "bt_regular.mzn";

predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S,
                          array[int, int] of int: d, int: q0, set of int: F) =
  bt_regular(x, Q, card(S), array1d(d), q0, F, min(S));

% The older name. MiniZinc 2.10 declares it, and rejects globals.mzn unless it has a body.
predicate fzn_regular(array[int] of var int: x, int: Q, set of int: S,
                      array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(x, Q, S, d, q0, F);
