predicate bt_disjunctive_opt(array[int] of var bool: present, array[int] of var int: s,
                             array[int] of var int: d, bool: is_strict);
