#include "constraints/search/cdcl/choice_branching.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>

#include "constraints/model/statements.hpp"

namespace bt::cp {

ChoiceBranching::ChoiceBranching(const Formulation& model, std::span<const Term> costs) {
    std::vector<Value> prices(2 * model.domains.size());
    for (const auto [weight, var] : costs) prices[var ^ 1] = -(prices[var] = weight);
    std::vector<Literal> literals;
    for (std::size_t done = 0; const Statement& statement : model.statements) {
        if (++done % 4096 == 0) throw_if_stopped();
        Choice choice = choice_in(model, statement);
        if (!choice.needs_one || choice.booleans.size() < 3) continue;
        std::ranges::stable_sort(choice.booleans, {}, [&](Var var) { return prices[var]; });
        literals.clear();
        for (const Var var : choice.booleans) literals.push_back(truth_in(model, var));
        choices_.push_back(literals);
        failures_.push_back(1);
    }
}

std::optional<Literal> ChoiceBranching::choose(Store& store, std::uint32_t& first_open) {
    constexpr std::size_t most_scanned = 20'000;
    std::optional<Literal> best;
    float least_score = HUGE_VALF;
    std::size_t scanned = 0;
    for (std::size_t index = first_open;
         index < choices_.size() && (!best || scanned < most_scanned); ++index) {
        const auto is_open = [&](Literal literal) { return !store.is_false(literal); };
        const std::span<const Literal> literals = choices_[index];
        const auto left = std::ranges::count_if(literals, is_open);
        scanned += literals.size();
        if (left < 2) {
            first_open += best ? 0U : 1U;
        } else if (const float score = static_cast<float>(left) / failures_[index];
                   score < least_score) {
            const Literal first = *std::ranges::find_if(literals, is_open);
            if (store.is_true(first)) continue;
            least_score = score;
            best = first;
            last_ = index;
        }
    }
    store.charge(scanned / 6);
    return best;
}

}  // namespace bt::cp
