// Where y = a * x + b, and only sums have y, they take x in its place. Nothing then needs y but
// that equation, which is dropped as an unused definition.
#include <algorithm>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {

std::size_t substitute_affine_variables(PresolvedModel& model) {
    constexpr Value largest_number = 1 << 20;
    const Lists<std::uint32_t> occurrences = occurrences_in(model);
    std::vector<bool> is_kept = kept_variables(model);
    std::size_t substituted = 0;
    for (std::uint32_t number = 0; number < model.statements.size(); ++number) {
        const Comparison* equation = equation_in(model.statements[number]);
        if (equation == nullptr || equation->addends.size() != 2 ||
            !has_small_numbers(model, model.statements[number]))
            continue;
        const bool is_first = magnitude(equation->addends[0].coefficient) == 1;
        const Comparison::Addend y = equation->addends[is_first ? 0 : 1];
        const Comparison::Addend x = equation->addends[is_first ? 1 : 0];
        const Var index = y.x.var >> 1;
        // The signed variable of y is `constant + slope * x`.
        const Value slope = -y.coefficient * x.coefficient;
        const Value constant = y.coefficient * equation->limit - y.x.offset;
        if (magnitude(y.coefficient) != 1 || magnitude(slope) < 2 || is_kept[index] ||
            magnitude(slope) > largest_number || magnitude(constant) > largest_number ||
            index == x.x.var >> 1)
            continue;
        const auto is_sum = [&](std::uint32_t other) {
            const Statement& statement = model.statements[other];
            const auto* sum = std::get_if<Comparison>(&statement.kind);
            return sum != nullptr && statement.enforcement.condition.var >> 1 != index &&
                   has_small_numbers(model, statement) &&
                   std::ranges::all_of(sum->addends, [&](const Comparison::Addend& addend) {
                       return addend.x.var >> 1 != index ||
                              magnitude(addend.coefficient) <= largest_number;
                   });
        };
        if (!std::ranges::all_of(occurrences[index], is_sum)) continue;
        for (const std::uint32_t other : occurrences[index]) {
            auto& sum = std::get<Comparison>(model.statements[other].kind);
            for (auto& [coefficient, view] : sum.addends) {
                if (other == number || view.var >> 1 != index) continue;
                const Value own = view.var == y.x.var ? coefficient : -coefficient;
                sum.limit -= coefficient * view.offset + own * constant;
                coefficient = own * slope;
                view = x.x;
            }
        }
        // The list of the sums that have x is out of date now.
        is_kept[index] = is_kept[x.x.var >> 1] = true;
        ++substituted;
    }
    return substituted;
}

}  // namespace bt::cp
