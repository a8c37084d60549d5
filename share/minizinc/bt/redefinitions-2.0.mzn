% Under its own name, MiniZinc 2.6.4 may drop this constraint once one of its literals is true.
predicate bt_clause_reif(array[int] of var bool: as, array[int] of var bool: bs, var bool: b);
predicate bool_clause_reif(array[int] of var bool: as, array[int] of var bool: bs, var bool: b) =
  bt_clause_reif(as, bs, b);

predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);

predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);
