// Each function lays out its terms and numbers as the propagator's file says.
#include <bt/constraints/globals.hpp>
#include <bt/errors.hpp>
#include <string>

#include "constraints/model/checked.hpp"

namespace bt::cp {
namespace {

std::vector<Int> concatenated(std::initializer_list<Ints> lists) {
    std::vector<Int> terms;
    for (const Ints& list : lists) terms.insert(terms.end(), list.begin(), list.end());
    return terms;
}

Ints counted_from_zero(Ints positions, Value first) {
    for (Int& position : positions) position.offset = checked_difference(position.offset, first);
    return positions;
}

Int opposite_of(Int x) { return {x.id ^ 1, checked_difference(0, x.offset)}; }

void require_as_many(const char* constraint, std::size_t count, const char* things,
                     std::size_t other_count, const char* other_things) {
    if (count == other_count) return;
    throw InputError(std::string(constraint) + " has " + std::to_string(count) + " " + things +
                     " but " + std::to_string(other_count) + " " + other_things);
}

void require_state(const Automaton& automaton, Value state) {
    if (state >= 0 && state < std::ssize(automaton.next)) return;
    throw InputError("regular names the state " + std::to_string(state) + ", but its " +
                     std::to_string(automaton.next.size()) + " states count from 0");
}

}  // namespace

Constraint is_element(Int result, const Ints& array, Int index, Value first) {
    return {Constraint::Kind::element,
            concatenated({{result}, counted_from_zero({index}, first), array})};
}

Constraint is_maximum(Int result, const Ints& items) {
    if (items.empty()) throw InputError("an empty list has no maximum or minimum");
    return {Constraint::Kind::maximum, concatenated({{result}, items})};
}

Constraint is_minimum(Int result, const Ints& items) {
    Constraint constraint = is_maximum(result, items);
    for (Int& term : constraint.terms) term = opposite_of(term);
    return constraint;
}

Constraint is_absolute(Int result, Int x) { return is_maximum(result, {x, opposite_of(x)}); }

Constraint is_product(Int result, Int x, Int y) {
    return {Constraint::Kind::product, {result, x, y}};
}

Constraint is_quotient(Int result, Int x, Int y) {
    return {Constraint::Kind::quotient, {result, x, y}};
}

Constraint is_remainder(Int result, Int x, Int y) {
    return {Constraint::Kind::remainder, {result, x, y}};
}

Constraint is_power(Int result, Int base, Int exponent) {
    return {Constraint::Kind::power, {result, base, exponent}};
}

Constraint all_different(const Ints& variables) {
    return {Constraint::Kind::all_different, concatenated({variables})};
}

Constraint table(const Ints& variables, const std::vector<std::vector<Value>>& rows) {
    std::vector<Value> numbers;
    for (const std::vector<Value>& row : rows) {
        require_as_many("table", variables.size(), "variables", row.size(), "values in a row");
        numbers.insert(numbers.end(), row.begin(), row.end());
    }
    numbers.push_back(std::ssize(rows));
    return {Constraint::Kind::table, concatenated({variables}), std::move(numbers)};
}

Constraint regular(const Ints& sequence, const Automaton& automaton) {
    require_state(automaton, automaton.start);
    const std::vector<Value>& first_row = automaton.next.front();
    std::vector<Value> numbers{std::ssize(automaton.next), std::ssize(first_row), automaton.start};
    for (const std::vector<Value>& row : automaton.next) {
        require_as_many("regular", first_row.size(), "symbols in its first state", row.size(),
                        "in another");
        for (const Value state : row) {
            if (state != Automaton::rejects) require_state(automaton, state);
            numbers.push_back(state);
        }
    }
    for (const Value state : automaton.accepting) {
        require_state(automaton, state);
        numbers.push_back(state);
    }
    return {Constraint::Kind::regular, counted_from_zero(sequence, automaton.first_symbol),
            std::move(numbers)};
}

Constraint cumulative(const Ints& starts, const Ints& durations, const Ints& demands,
                      Int capacity) {
    require_as_many("cumulative", starts.size(), "starts", durations.size(), "durations");
    require_as_many("cumulative", starts.size(), "starts", demands.size(), "demands");
    return {Constraint::Kind::cumulative, concatenated({starts, durations, demands, {capacity}})};
}

Constraint disjunctive(const Ints& starts, const Ints& durations, bool strict) {
    require_as_many("disjunctive", starts.size(), "starts", durations.size(), "durations");
    return {Constraint::Kind::disjunctive, concatenated({starts, durations}), {strict ? 1 : 0}};
}

Constraint no_overlap(const Ints& x, const Ints& y, const Ints& widths, const Ints& heights) {
    require_as_many("no_overlap", x.size(), "values of x", y.size(), "values of y");
    require_as_many("no_overlap", x.size(), "values of x", widths.size(), "widths");
    require_as_many("no_overlap", x.size(), "values of x", heights.size(), "heights");
    return {Constraint::Kind::no_overlap, concatenated({x, y, widths, heights})};
}

Constraint circuit(const Ints& successors, Value first) {
    return {Constraint::Kind::circuit, counted_from_zero(successors, first), {0}};
}

Constraint subcircuit(const Ints& successors, Value first) {
    return {Constraint::Kind::circuit, counted_from_zero(successors, first), {1}};
}

Constraint inverse(const Ints& f, const Ints& g, Value first_of_f, Value first_of_g) {
    return {Constraint::Kind::inverse,
            concatenated({counted_from_zero(f, first_of_g), counted_from_zero(g, first_of_f)}),
            {std::ssize(f)}};
}

Constraint lex_less(const Ints& x, const Ints& y) {
    return {Constraint::Kind::lex, concatenated({x, y}), {std::ssize(x), 1}};
}

Constraint lex_less_equal(const Ints& x, const Ints& y) {
    return {Constraint::Kind::lex, concatenated({x, y}), {std::ssize(x), 0}};
}

Constraint global_cardinality(const Ints& variables, const std::vector<Value>& values,
                              const Ints& counts) {
    require_as_many("global_cardinality", values.size(), "values", counts.size(), "counts");
    return {Constraint::Kind::cardinality, concatenated({variables, counts}), values};
}

Constraint bin_packing_load(const Ints& loads, const Ints& bins, const std::vector<Value>& weights,
                            Value first) {
    require_as_many("bin_packing_load", bins.size(), "items", weights.size(), "weights");
    return {Constraint::Kind::bin_packing, concatenated({counted_from_zero(bins, first), loads}),
            weights};
}

}  // namespace bt::cp
