// What each kind of constraint means, on plain values. These share nothing with the propagators, so
// that a fault in one of those cannot pass for a solution. Positions and symbols count from 0.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <compare>
#include <span>

namespace bt::cp::definitions {

using Values = std::span<const Value>;

// Of the sum of coefficients[i] * values[i], against the limit.
std::strong_ordering compare_sum(Values coefficients, Values values, Value limit);
// `ends` has the first and the last value of each range.
bool member(Value x, Values ends);

bool element(Value result, Value index, Values array);
bool maximum(Value result, Values items);
bool product(Value result, Value x, Value y);
bool quotient(Value result, Value x, Value y);
bool remainder(Value result, Value x, Value y);
bool power(Value result, Value base, Value exponent);

bool all_different(Values values);
// The rows follow one another in `cells`.
bool table(Values values, Values cells, Value rows);
// `next` is by state and then by symbol, and is below 0 where the automaton rejects.
bool regular(Values sequence, Value symbols, Value start, Values next, Values accepting);
bool cumulative(Values starts, Values durations, Values demands, Value capacity);
bool disjunctive(Values starts, Values durations, bool is_strict);
bool no_overlap(Values x, Values y, Values widths, Values heights);
bool circuit(Values successors, bool may_leave_out);
bool inverse(Values f, Values g);
bool lex(Values x, Values y, bool is_strict);
bool cardinality(Values values, Values counted, Values counts);
bool bin_packing(Values bins, Values weights, Values loads);

}  // namespace bt::cp::definitions
