predicate bt_circuit(int: first, array[int] of var int: x);

% In MiniZinc no node of a circuit is its own successor, even if it is the only one.
predicate fzn_circuit(array[int] of var int: x) =
  if length(x) <= 1 then length(x) = 0 else bt_circuit(min(index_set(x)), x) endif;
