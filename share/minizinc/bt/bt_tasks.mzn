% A list of tasks is three arrays: their starts, their durations, and whether each is present.
predicate bt_tasks_disjunctive(array[int] of var int: s, array[int] of var int: d,
                               array[int] of var bool: present, bool: is_strict);
predicate bt_tasks_cumulative(array[int] of var int: s, array[int] of var int: d,
                              array[int] of var bool: present, array[int] of var int: r,
                              var int: b);
% The first is the task, and the others are its ways.
predicate bt_tasks_alternative(array[int] of var int: s, array[int] of var int: d,
                               array[int] of var bool: present);
predicate bt_tasks_no_overlap(array[int] of var int: x, array[int] of var int: dx,
                              array[int] of var bool: has_x, array[int] of var int: y,
                              array[int] of var int: dy, array[int] of var bool: has_y);
