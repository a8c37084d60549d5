predicate bt_bin_packing_capa(array[int] of int: c, array[int] of var int: bin,
                              array[int] of int: w, int: first_bin);
