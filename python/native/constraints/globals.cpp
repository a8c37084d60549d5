#include "python/native/constraints/globals.hpp"

#include <bt/constraints/globals.hpp>
#include <bt/constraints/scheduling.hpp>
#include <stdexcept>
#include <string>

namespace bt::python {
namespace {

// Each is five items in a row.
std::vector<cp::Interval> intervals_in(const cp::Ints& fields) {
    std::vector<cp::Interval> intervals;
    for (std::size_t at = 0; at + 5 <= fields.size(); at += 5) {
        intervals.emplace_back(fields[at], fields[at + 1], fields[at + 2], cp::Bool(fields[at + 3]))
            .size_if_present = fields[at + 4];
    }
    return intervals;
}

}  // namespace

cp::Constraint global_constraint(std::string_view name, const std::vector<cp::Ints>& lists,
                                 const std::vector<std::vector<cp::Value>>& numbers) {
    const cp::Ints& first = lists.at(0);
    const auto option = [&](std::size_t index) { return numbers.at(0).at(index); };
    if (name == "all_different") {
        cp::Constraint constraint = cp::all_different(first);
        constraint.by_values = constraint.by_values || option(0) != 0;
        return constraint;
    }
    if (name == "table") return cp::table(first, numbers);
    if (name == "regular") {
        const std::vector<cp::Value>& accepting = numbers.at(1);
        return cp::regular(first,
                           {{numbers.begin() + 2, numbers.end()}, option(0), accepting, option(1)});
    }
    if (name == "circuit") return cp::circuit(first, option(0));
    if (name == "subcircuit") return cp::subcircuit(first, option(0));
    if (name == "disjunctive of intervals")
        return cp::disjunctive(intervals_in(first), option(0) != 0);
    if (name == "disjunctive with setups") return cp::disjunctive(intervals_in(first), numbers);

    const cp::Ints& second = lists.at(1);
    if (name == "alternative")
        return cp::alternative(intervals_in(second).at(0), intervals_in(first));
    if (name == "cumulative of intervals")
        return cp::cumulative(intervals_in(first), second, lists.at(2).at(0));
    if (name == "no_overlap of intervals")
        return cp::no_overlap(intervals_in(first), intervals_in(second));
    if (name == "cumulative") return cp::cumulative(first, second, lists.at(2), lists.at(3).at(0));
    if (name == "disjunctive") return cp::disjunctive(first, second, option(0) != 0);
    if (name == "no_overlap") return cp::no_overlap(first, second, lists.at(2), lists.at(3));
    if (name == "inverse") return cp::inverse(first, second, option(0), option(1));
    if (name == "lex_less") return cp::lex_less(first, second);
    if (name == "lex_less_equal") return cp::lex_less_equal(first, second);
    if (name == "global_cardinality") return cp::global_cardinality(first, numbers.at(0), second);
    if (name == "bin_packing_load")
        return cp::bin_packing_load(first, second, numbers.at(1), option(0));
    throw std::invalid_argument("unknown constraint " + std::string(name));
}

}  // namespace bt::python
