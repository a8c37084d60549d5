include "bt_tasks.mzn";

% In MiniZinc not even an absent task has a negative duration.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  forall(x in d)(x >= 0) /\
  bt_tasks_disjunctive([deopt(x) | x in s], d, [occurs(x) | x in s], true);
