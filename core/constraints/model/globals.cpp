// Each function checks its arguments, and makes the struct of its kind.
#include <bt/constraints/globals.hpp>
#include <bt/errors.hpp>
#include <string>

#include "constraints/model/arguments.hpp"
#include "constraints/model/checked.hpp"
#include "constraints/model/kinds.hpp"

namespace bt::cp {
namespace {

std::vector<View> counted_from_zero(const Ints& positions, Value first) {
    std::vector<View> views = views_of(positions);
    for (View& position : views) position.offset = checked_difference(position.offset, first);
    return views;
}

Int opposite_of(Int x) { return {x.id ^ 1, checked_difference(0, x.offset)}; }

void require_state(const Automaton& automaton, Value state) {
    if (state >= 0 && state < std::ssize(automaton.next)) return;
    throw InputError("regular names the state " + std::to_string(state) + ", but its " +
                     std::to_string(automaton.next.size()) + " states count from 0");
}

}  // namespace

Constraint is_element(Int result, const Ints& array, Int index, Value first) {
    return constraint_of(
        Element{view_of(result), counted_from_zero({index}, first).front(), views_of(array)});
}

Constraint is_maximum(Int result, const Ints& items) {
    if (items.empty()) throw InputError("an empty list has no maximum or minimum");
    return constraint_of(Maximum{view_of(result), views_of(items)});
}

Constraint is_minimum(Int result, const Ints& items) {
    Ints opposites = items;
    for (Int& item : opposites) item = opposite_of(item);
    return is_maximum(opposite_of(result), opposites);
}

Constraint is_absolute(Int result, Int x) { return is_maximum(result, {x, opposite_of(x)}); }

Constraint is_product(Int result, Int x, Int y) {
    return constraint_of(Product{view_of(result), view_of(x), view_of(y)});
}
Constraint is_quotient(Int result, Int x, Int y) {
    return constraint_of(Division{view_of(result), view_of(x), view_of(y), false});
}
Constraint is_remainder(Int result, Int x, Int y) {
    return constraint_of(Division{view_of(result), view_of(x), view_of(y), true});
}
Constraint is_power(Int result, Int base, Int exponent) {
    return constraint_of(Power{view_of(result), view_of(base), view_of(exponent)});
}

Constraint all_different(const Ints& variables) {
    return constraint_of(AllDifferent{views_of(variables)});
}

Constraint all_different_except(const Ints& variables, std::vector<Range> exempt) {
    const Constraint in_order = member_of_ranges(0, std::move(exempt));
    return constraint_of(
        AllDifferentExcept{views_of(variables), std::get<InSet>(in_order.body().kind).ranges});
}

Constraint table(const Ints& variables, const std::vector<std::vector<Value>>& rows) {
    const auto cells = std::make_shared<std::vector<Value>>();
    for (const std::vector<Value>& row : rows) {
        require_as_many("table", variables.size(), "variables", row.size(), "values in a row");
        cells->insert(cells->end(), row.begin(), row.end());
    }
    return constraint_of(Table{views_of(variables), cells, rows.size()});
}

Constraint regular(const Ints& sequence, const Automaton& automaton) {
    require_state(automaton, automaton.start);
    for (const std::vector<Value>& row : automaton.next) {
        require_as_many("regular", automaton.next.front().size(), "symbols in its first state",
                        row.size(), "in another");
        for (const Value state : row) {
            if (state != Automaton::rejects) require_state(automaton, state);
        }
    }
    for (const Value state : automaton.accepting) require_state(automaton, state);
    const auto from_zero = std::make_shared<Automaton>(automaton);
    from_zero->first_symbol = 0;
    return constraint_of(Regular{counted_from_zero(sequence, automaton.first_symbol), from_zero});
}

Constraint cumulative(const Ints& starts, const Ints& durations, const Ints& demands,
                      Int capacity) {
    require_as_many("cumulative", starts.size(), "starts", durations.size(), "durations");
    require_as_many("cumulative", starts.size(), "starts", demands.size(), "demands");
    std::vector<Task> tasks(starts.size());
    for (std::size_t task = 0; task < tasks.size(); ++task)
        tasks[task] = {view_of(starts[task]), view_of(durations[task]), view_of(demands[task])};
    return constraint_of(Cumulative{std::move(tasks), view_of(capacity)});
}

Constraint disjunctive(const Ints& starts, const Ints& durations, bool strict) {
    require_as_many("disjunctive", starts.size(), "starts", durations.size(), "durations");
    std::vector<Extent> tasks(starts.size());
    for (std::size_t task = 0; task < tasks.size(); ++task)
        tasks[task] = {view_of(starts[task]), view_of(durations[task])};
    return constraint_of(Disjunctive{std::move(tasks), strict});
}

Constraint no_overlap(const Ints& x, const Ints& y, const Ints& widths, const Ints& heights) {
    require_as_many("no_overlap", x.size(), "values of x", y.size(), "values of y");
    require_as_many("no_overlap", x.size(), "values of x", widths.size(), "widths");
    require_as_many("no_overlap", x.size(), "values of x", heights.size(), "heights");
    std::vector<NoOverlap::Box> boxes(x.size());
    for (std::size_t box = 0; box < boxes.size(); ++box)
        boxes[box] = {{view_of(x[box]), view_of(widths[box])},
                      {view_of(y[box]), view_of(heights[box])}};
    return constraint_of(NoOverlap{std::move(boxes)});
}

Constraint circuit(const Ints& successors, Value first) {
    return constraint_of(Circuit{counted_from_zero(successors, first), false});
}
Constraint subcircuit(const Ints& successors, Value first) {
    return constraint_of(Circuit{counted_from_zero(successors, first), true});
}

Constraint inverse(const Ints& f, const Ints& g, Value first_of_f, Value first_of_g) {
    return constraint_of(
        Inverse{counted_from_zero(f, first_of_g), counted_from_zero(g, first_of_f)});
}

Constraint lex_less(const Ints& x, const Ints& y) {
    return constraint_of(Lex{views_of(x), views_of(y), true});
}
Constraint lex_less_equal(const Ints& x, const Ints& y) {
    return constraint_of(Lex{views_of(x), views_of(y), false});
}

Constraint global_cardinality(const Ints& variables, const std::vector<Value>& values,
                              const Ints& counts) {
    require_as_many("global_cardinality", values.size(), "values", counts.size(), "counts");
    std::vector<Cardinality::Count> wanted(values.size());
    for (std::size_t index = 0; index < wanted.size(); ++index)
        wanted[index] = {values[index], view_of(counts[index])};
    return constraint_of(Cardinality{views_of(variables), std::move(wanted)});
}

Constraint bin_packing_load(const Ints& loads, const Ints& bins, const std::vector<Value>& weights,
                            Value first) {
    require_as_many("bin_packing_load", bins.size(), "items", weights.size(), "weights");
    std::vector<BinPacking::Item> items;
    for (const View bin : counted_from_zero(bins, first))
        items.push_back({bin, weights[items.size()]});
    return constraint_of(BinPacking{std::move(items), views_of(loads)});
}

}  // namespace bt::cp
