predicate bt_regular(array[int] of var int: x, int: states, int: symbols, array[int] of int: next,
                     int: start, set of int: accepting, int: first_symbol);
