include "bt_disjunctive_opt.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  bt_disjunctive_opt([occurs(x) | x in s], [deopt(x) | x in s], d, false);
