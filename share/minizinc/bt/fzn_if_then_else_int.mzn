include "bt_if_then_else.mzn";

% A choice of two numbers is linear.
predicate fzn_if_then_else_int(array[int] of var bool: c, array[int] of int: x, var int: y) =
  let { array[int] of int: items = array1d(x); }
  in if length(c) = 2 then y = items[2] + (items[1] - items[2]) * bool2int(array1d(c)[1])
     else array_int_element(bt_first_true(c), items, y)
     endif;
