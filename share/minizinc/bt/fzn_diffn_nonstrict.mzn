include "bt_tasks.mzn";

% A rectangle with a side of 0 may lie anywhere, as an absent one does.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  bt_tasks_no_overlap(x, dx, [w != 0 | w in dx], y, dy, [h != 0 | h in dy]);
