predicate bt_inverse(array[int] of var int: f, int: first_value_of_f,
                     array[int] of var int: g, int: first_value_of_g);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(invf) = 0 then length(f) = length(invf)
  else bt_inverse(f, min(index_set(invf)), invf, min(index_set(f)))
  endif;
