// Functions and global constraints. Positions count from `first`. Lists of the wrong lengths throw
// bt::InputError.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <cstddef>
#include <vector>

namespace bt::cp {

// `Model::product` and its like make the result for you.
Constraint is_element(Int result, const Ints& array, Int index, Value first = 0);
Constraint is_maximum(Int result, const Ints& items);
Constraint is_minimum(Int result, const Ints& items);
Constraint is_absolute(Int result, Int x);
Constraint is_product(Int result, Int x, Int y);
// As in C++, these round towards zero. The divisor is not 0.
Constraint is_quotient(Int result, Int x, Int y);
Constraint is_remainder(Int result, Int x, Int y);
// A negative exponent gives 1 divided by the power, rounded towards zero.
Constraint is_power(Int result, Int base, Int exponent);

Constraint all_different(const Ints& variables);
// A value in one of these ranges may be taken any number of times.
Constraint all_different_except(const Ints& variables, std::vector<Range> exempt);

// The variables take the values of one of the rows.
Constraint table(const Ints& variables, const std::vector<std::vector<Value>>& rows);

// States count from 0, and symbols from `first_symbol`.
struct Automaton {
    static constexpr Value rejects = -1;

    std::vector<std::vector<Value>> next;  // by state, then by symbol
    Value start = 0;
    std::vector<Value> accepting;
    Value first_symbol = 0;
};
// The automaton accepts the sequence.
Constraint regular(const Ints& sequence, const Automaton& automaton);

// At no time do the running tasks demand more than the capacity.
Constraint cumulative(const Ints& starts, const Ints& durations, const Ints& demands, Int capacity);
// No two tasks overlap. One of duration 0 may lie inside another, unless this is `strict`.
Constraint disjunctive(const Ints& starts, const Ints& durations, bool strict = false);
// No two rectangles overlap.
Constraint no_overlap(const Ints& x, const Ints& y, const Ints& widths, const Ints& heights);

// Going from each node to its successor visits every node.
Constraint circuit(const Ints& successors, Value first = 0);
// The same for the nodes that are not their own successor.
Constraint subcircuit(const Ints& successors, Value first = 0);

// Nodes count from 0. An arc may be listed twice, and one from a node to itself leaves it out.
struct Arc {
    std::uint32_t tail, head;
    Bool is_taken;
};
// One arc that is taken leaves each node, and one enters it. Those that are no loops form one
// cycle.
Constraint circuit_of_arcs(std::size_t nodes, const std::vector<Arc>& arcs);
// The same, but any number of cycles pass through node 0, and none avoids it.
Constraint routes_of_arcs(std::size_t nodes, const std::vector<Arc>& arcs);

// f[i] is j exactly when g[j] is i.
Constraint inverse(const Ints& f, const Ints& g, Value first_of_f = 0, Value first_of_g = 0);

// In the order of a dictionary.
Constraint lex_less(const Ints& x, const Ints& y);
Constraint lex_less_equal(const Ints& x, const Ints& y);

// counts[i] of the variables have values[i].
Constraint global_cardinality(const Ints& variables, const std::vector<Value>& values,
                              const Ints& counts);
// Item i goes in bins[i], and each load is the weight in that bin.
Constraint bin_packing_load(const Ints& loads, const Ints& bins, const std::vector<Value>& weights,
                            Value first = 0);

}  // namespace bt::cp
