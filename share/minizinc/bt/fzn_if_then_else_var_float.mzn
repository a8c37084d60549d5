include "bt_if_then_else.mzn";

predicate fzn_if_then_else_var_float(array[int] of var bool: c, array[int] of var float: x,
                                     var float: y) =
  bt_if_then_else(c, x, y);
