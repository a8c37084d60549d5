include "bt_disjunctive_opt.mzn";

% In MiniZinc not even an absent task has a negative duration.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  forall(x in d)(x >= 0) /\
  bt_disjunctive_opt([occurs(x) | x in s], [deopt(x) | x in s], d, true);
