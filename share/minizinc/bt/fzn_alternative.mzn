predicate bt_alternative_opt(var bool: present0, var int: s0, var int: d0,
                             array[int] of var bool: present, array[int] of var int: s,
                             array[int] of var int: d);

predicate fzn_alternative(var opt int: s0, var int: d0,
                          array[int] of var opt int: s, array[int] of var int: d) =
  (occurs(s0) \/ d0 = 0) /\
  bt_alternative_opt(occurs(s0), deopt(s0), d0, [occurs(x) | x in s], [deopt(x) | x in s], d);
