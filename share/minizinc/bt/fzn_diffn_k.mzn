include "bt_diffn_k.mzn";

predicate fzn_diffn_k(array[int, int] of var int: at, array[int, int] of var int: size) =
  bt_diffn_k(at, size, true);
