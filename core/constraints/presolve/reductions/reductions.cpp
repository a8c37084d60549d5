#include "constraints/presolve/reductions/reductions.hpp"

#include <algorithm>
#include <bt/stop.hpp>

#include "constraints/presolve/presolve.hpp"

namespace bt::cp {

std::size_t reduce(PresolvedModel& model, std::span<const Reduction> rules) {
    std::size_t total = 0;
    const auto apply = [&](auto rule) -> std::size_t {
        throw_if_stopped();
        return std::ranges::count(rules, rule, &Reduction::apply) != 0 ? rule(model) : 0;
    };
    // What these find is stated as equations and bounds, which may let them find more.
    constexpr int most_rounds = 4;
    for (int round = 0; round < most_rounds; ++round) {
        apply(normalise);
        std::size_t fired = apply(merge_duplicates);
        fired += apply(equate_equivalent_booleans);
        if (round == 0) {
            for (const auto rule : {join_cases, encode_two_values, tabulate_functions,
                                    find_encodings, substitute_affine_variables})
                fired += apply(rule);
        }
        merge_aliases(model);
        total += fired;
        if (100 * fired <= model.statements.size()) break;
    }
    apply(normalise);
    for (const auto rule : {drop_unused_definitions, weaken_reifications, subsume_clauses,
                            eliminate_booleans, merge_cliques})
        total += apply(rule);
    apply(drop_fixed_variables);
    return total;
}

}  // namespace bt::cp
