include "bt_if_then_else.mzn";

predicate fzn_if_then_else_var_int(array[int] of var bool: c, array[int] of var int: x,
                                   var int: y) =
  array_var_int_element(bt_first_true(c), array1d(x), y);
