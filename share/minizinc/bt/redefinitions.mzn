% Half reifications: each holds if r does. MiniZinc uses one where a constraint need never be false.
predicate int_eq_imp(var int: a, var int: b, var bool: r);
predicate int_ne_imp(var int: a, var int: b, var bool: r);
predicate int_le_imp(var int: a, var int: b, var bool: r);
predicate int_lt_imp(var int: a, var int: b, var bool: r);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate set_in_imp(var int: x, set of int: S, var bool: r);
predicate array_bool_and_imp(array[int] of var bool: as, var bool: r);
predicate array_bool_or_imp(array[int] of var bool: as, var bool: r);
predicate bool_clause_imp(array[int] of var bool: as, array[int] of var bool: bs, var bool: r);
