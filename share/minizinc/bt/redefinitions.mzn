% MiniZinc 2.6.4 gives the result of symdiff no domain.
function var set of int: set_symdiff(var set of int: x, var set of int: y) :: promise_total =
  let {
    var set of ub(x) union ub(y): r :: is_defined_var;
    constraint set_symdiff(x, y, r) :: defines_var(r);
  } in r;

% It gives that of intersect an infinite one, if either side is infinite.
function var set of int: set_intersect(var set of int: x, var set of int: y) :: promise_total =
  let {
    var set of ub(x) intersect ub(y): r :: is_defined_var;
    constraint set_intersect(x, y, r) :: defines_var(r);
  } in r;
