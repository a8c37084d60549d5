include "bt_bin_packing_capa.mzn";

predicate fzn_bin_packing_capa(array[int] of int: c, array[int] of var int: bin,
                               array[int] of int: w) =
  if length(c) = 0 then length(bin) = 0
  else bt_bin_packing_capa(c, bin, w, min(index_set(c)))
  endif;
