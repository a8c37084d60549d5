// A variable that only its own definition has is left to postsolve. What its domain says of the
// other variables stays.
#include <algorithm>
#include <ranges>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

using Replacement = std::optional<std::vector<AnyKind>>;

// Of the rest of the equation, between which the variable has a value in its domain.
Replacement limits_of(const Formulation& model, Comparison sum, Var index) {
    const auto own =
        std::ranges::find(sum.addends, index, [](const auto& addend) { return addend.x.var >> 1; });
    if (magnitude(own->coefficient) != 1) return std::nullopt;
    const auto [least, most] = model.bounds_of(own->coefficient > 0 ? own->x : -own->x);
    sum.addends.erase(own);
    Comparison below{sum.addends, Relation::at_most, sum.limit - most - 1};
    below.negate();
    std::array both{std::move(below),
                    Comparison{std::move(sum.addends), Relation::at_most, sum.limit - least}};
    std::vector<AnyKind> limits;
    for (Comparison& limit : both) {
        Value highest = 0;
        for (const auto& [coefficient, x] : limit.addends)
            highest += magnitude(coefficient) * model.bounds_of(coefficient > 0 ? x : -x).second;
        if (highest > limit.limit) limits.emplace_back(std::move(limit));
    }
    // Two say no more than the equation, which may be wanted as the definition of a cost.
    return limits.size() < 2 ? Replacement(std::move(limits)) : std::nullopt;
}

// Only if no value of the function can be outside the result's domain, or a set can say which are.
Replacement limits_of(const Formulation& model, const Statement& statement, View result) {
    const auto [least, most] = model.bounds_of(result);
    const auto is_within = [&](View item) {
        return model.bounds_of(item).first >= least && model.bounds_of(item).second <= most;
    };
    if (const auto* element = std::get_if<Element>(&statement.kind)) {
        std::vector<Value> places;
        for (Value place = 0; const View item : element->items) {
            if (is_within(item)) {
                places.push_back(place);
            } else if (width_of(model, item.var) > 1) {
                return std::nullopt;
            }
            ++place;
        }
        const auto [first, last] = model.bounds_of(element->index);
        InSet set = among(element->index, places);
        const bool is_idle =
            set.ranges.size() == 1 && set.ranges[0].first <= first && last <= set.ranges[0].second;
        return is_idle ? std::vector<AnyKind>() : std::vector<AnyKind>{std::move(set)};
    }
    if (const auto* maximum = std::get_if<Maximum>(&statement.kind)) {
        const auto is_low = [&](View item) { return model.bounds_of(item).second <= most; };
        if (std::ranges::all_of(maximum->items, is_low) &&
            std::ranges::any_of(maximum->items, is_within))
            return std::vector<AnyKind>();
    }
    return std::nullopt;
}

// What the statement says of the others, if it defines the variable.
Replacement replacement_of(const Formulation& model, const Statement& statement, Var index) {
    if (!has_small_numbers(model, statement)) return std::nullopt;
    if (const Enforcement& enforcement = statement.enforcement;
        enforcement.is_reified && enforcement.condition.var >> 1 == index &&
        is_open(model, enforcement.condition))
        return std::vector<AnyKind>();
    if (const Comparison* equation = equation_in(statement))
        return limits_of(model, *equation, index);
    const View* result = result_of(statement);
    if (result == nullptr || result->var >> 1 != index) return std::nullopt;
    return limits_of(model, statement, *result);
}

}  // namespace

std::size_t drop_unused_definitions(PresolvedModel& model) {
    const Lists<std::uint32_t> occurrences = occurrences_in(model);
    const std::vector<bool> is_kept = kept_variables(model);
    std::vector<std::size_t> uses(model.domains.size());
    std::vector<Var> unused;
    for (Var index = 0; index < uses.size(); ++index) {
        uses[index] = occurrences[index].size();
        if (uses[index] == 1) unused.push_back(index);
    }
    std::vector<bool> is_erased(model.statements.size());
    std::vector<std::pair<Var, Statement>> definitions;
    while (!unused.empty()) {
        const Var index = unused.back();
        unused.pop_back();
        const auto number = std::ranges::find_if_not(
            occurrences[index], [&](std::uint32_t each) -> bool { return is_erased[each]; });
        if (is_kept[index] || uses[index] != 1 || width_of(model, 2 * index) == 1 ||
            number == occurrences[index].end())
            continue;
        Statement& statement = model.statements[*number];
        Replacement replacement = replacement_of(model, statement, index);
        if (!replacement) continue;
        for (AnyKind& kind : *replacement) {
            model.statements.push_back({std::move(kind), {}, statement.source});
            for_each_variable(model.statements.back(), [&](Var var) { ++uses[var >> 1]; });
        }
        for_each_variable(statement, [&](Var var) {
            if (--uses[var >> 1] == 1) unused.push_back(var >> 1);
        });
        is_erased[*number] = true;
        definitions.emplace_back(2 * index, std::move(statement));
    }
    erase_statements(model, is_erased);
    for (const auto& [var, definition] : definitions) model.take_out(var);
    const std::size_t dropped = definitions.size();
    model.add_postsolve_step([definitions = std::move(definitions)](Assignment& values) {
        for (const auto& [var, definition] : std::views::reverse(definitions))
            values[var >> 1] = solve_for(var, definition, Valuation(values)).value();
    });
    return dropped;
}

}  // namespace bt::cp
