predicate bt_cumulative_opt(array[int] of var bool: present, array[int] of var int: s,
                            array[int] of var int: d, array[int] of var int: r, var int: b);

predicate fzn_cumulative_opt(array[int] of var opt int: s, array[int] of var int: d,
                             array[int] of var int: r, var int: b) =
  b >= 0 /\ bt_cumulative_opt([occurs(x) | x in s], [deopt(x) | x in s], d, r, b);
