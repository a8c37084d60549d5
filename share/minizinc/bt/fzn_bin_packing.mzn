include "bt_bin_packing_capa.mzn";

predicate fzn_bin_packing(int: c, array[int] of var int: bin, array[int] of int: w) =
  if length(bin) = 0 then true
  else bt_bin_packing_capa([c | b in lb_array(bin)..ub_array(bin)], bin, w, lb_array(bin))
  endif;
