predicate bt_diffn_opt(array[int] of var bool: has_x, array[int] of var int: x,
                       array[int] of var int: dx, array[int] of var bool: has_y,
                       array[int] of var int: y, array[int] of var int: dy);

% A rectangle with a side of 0 may lie anywhere, as an absent one does.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  bt_diffn_opt([w != 0 | w in dx], x, dx, [h != 0 | h in dy], y, dy);
