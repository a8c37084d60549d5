predicate int_pow_fixed(var int: x, int: y, var int: z) =
  if y = 0 then z = 1
  elseif y = 1 then z = x
  elseif y = 2 then int_times(x, x, z)
  else int_pow(x, y, z)
  endif;
