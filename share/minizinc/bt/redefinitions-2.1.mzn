predicate float_in(var float: x, float: a, float: b) = x >= a /\ x <= b;

% MiniZinc takes one value from a domain by a gap that is too narrow to show in FlatZinc.
predicate float_dom(var float: x, array[int] of float: ends) =
  exists(i in 1..length(ends) div 2)(float_in(x, ends[2 * i - 1], ends[2 * i])) /\
  forall(i in 1..length(ends) div 2 - 1)(float_ne(x, (ends[2 * i] + ends[2 * i + 1]) / 2));
