% As an element, the result is a function of integers, which bt can work out exactly. The last
% condition is always true.
predicate bt_if_then_else(array[int] of var bool: c, array[int] of var float: x, var float: y) =
  let { int: n = length(c); array[1..n] of var bool: holds = array1d(c); }
  in array_var_float_element(min(i in 1..n)(n - (n - i) * bool2int(holds[i])), array1d(x), y);
