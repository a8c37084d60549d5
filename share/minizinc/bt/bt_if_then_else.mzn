% "If then else" is an element, whose index is the place of the first condition that holds. The last
% one always does. As an element, a float is a function of integers, which bt can work out exactly.
function var int: bt_first_true(array[int] of var bool: c) =
  let { int: n = length(c); array[1..n] of var bool: holds = array1d(c); }
  in if n = 2 then 2 - bool2int(holds[1])
     else min(i in 1..n)(n - (n - i) * bool2int(holds[i]))
     endif;

predicate bt_if_then_else(array[int] of var bool: c, array[int] of var float: x, var float: y) =
  array_var_float_element(bt_first_true(c), array1d(x), y);
