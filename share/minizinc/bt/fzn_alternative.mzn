include "bt_tasks.mzn";

predicate fzn_alternative(var opt int: s0, var int: d0,
                          array[int] of var opt int: s, array[int] of var int: d) =
  (occurs(s0) \/ d0 = 0) /\
  bt_tasks_alternative([deopt(s0)] ++ [deopt(x) | x in s], [d0] ++ array1d(d),
                       [occurs(s0)] ++ [occurs(x) | x in s]);
