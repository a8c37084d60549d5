include "bt_tasks.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  bt_tasks_disjunctive([deopt(x) | x in s], d, [occurs(x) | x in s], false);
