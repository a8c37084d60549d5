// A variable whose only values are far apart, as those of "if b then 7 else 0" are, is an affine
// function of a Boolean for one of them. Any other test of it is that Boolean too.
#include <optional>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// Its variable, if the statement leaves that nothing between its bounds.
Var with_two_values(const Formulation& model, const Statement& statement) {
    const auto* set = std::get_if<InSet>(&statement.kind);
    if (set == nullptr || !set->is_inside || !statement.enforcement.is_unconditional()) return 0;
    const auto [least, most] = model.bounds_of(set->x);
    return most - least > 1 && set->ranges == std::vector<Range>{{least, least}, {most, most}} &&
                   has_small_numbers(model, statement)
               ? set->x.var & ~1U
               : 0;
}

}  // namespace

std::size_t encode_two_values(PresolvedModel& model) {
    const Lists<std::uint32_t> occurrences = occurrences_in(model);
    std::vector<bool> is_done(model.domains.size());
    Assignment values(model.domains.size());
    std::size_t encoded = 0;
    for (Statement& domain : model.statements) {
        const Var var = with_two_values(model, domain);
        if (var == 0 || is_done[var >> 1]) continue;
        is_done[var >> 1] = true;
        const auto [least, most] = model.domains[var >> 1];
        std::optional<View> is_greater;
        for (const std::uint32_t number : occurrences[var >> 1]) {
            Statement& test = model.statements[number];
            std::size_t own = 0, all = 0;
            for_each_variable(test, [&](Var each) {
                ++all;
                own += each >> 1 == var >> 1 ? 1U : 0U;
            });
            if (!test.enforcement.is_reified || !is_open(model, test.enforcement.condition) ||
                own != 1 || all != 2)
                continue;
            const auto holds_at = [&](Value value) {
                values[var >> 1] = value;
                return holds(test.kind, Valuation(values));
            };
            if (holds_at(least) == holds_at(most)) continue;
            const Literal condition = test.enforcement.condition;
            const View b = indicator_of(holds_at(most) ? condition : ~condition);
            is_greater = is_greater.value_or(b);
            test = equating(b, *is_greater, test.source);
        }
        if (!is_greater) continue;
        domain.kind = Comparison{{{1, {var}}, {least - most, *is_greater}}, Relation::equal, least};
        ++encoded;
    }
    return encoded;
}

}  // namespace bt::cp
