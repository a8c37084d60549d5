predicate bt_subcircuit(int: first, array[int] of var int: x);

predicate fzn_subcircuit(array[int] of var int: x) =
  if length(x) = 0 then true else bt_subcircuit(min(index_set(x)), x) endif;
