include "fzn_diffn.mzn";
include "fzn_diffn_nonstrict.mzn";

function array[int] of var int: bt_column(array[int, int] of var int: boxes, int: axis) =
  [boxes[box, axis] | box in index_set_1of2(boxes)];

% Boxes in two dimensions are kept whole. In any other number, each two are apart along some axis.
predicate bt_diffn_k(array[int, int] of var int: at, array[int, int] of var int: size,
                     bool: is_strict) =
  let { set of int: axes = index_set_2of2(at); } in
  if card(axes) != 2 then
    forall(a, b in index_set_1of2(at) where a < b)(exists(k in axes)(
      at[a, k] + size[a, k] <= at[b, k] \/ at[b, k] + size[b, k] <= at[a, k] \/
      if is_strict then false else size[a, k] = 0 \/ size[b, k] = 0 endif))
  elseif is_strict then
    fzn_diffn(bt_column(at, min(axes)), bt_column(at, max(axes)),
              bt_column(size, min(axes)), bt_column(size, max(axes)))
  else
    fzn_diffn_nonstrict(bt_column(at, min(axes)), bt_column(at, max(axes)),
                        bt_column(size, min(axes)), bt_column(size, max(axes)))
  endif;
