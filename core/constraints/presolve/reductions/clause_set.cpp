#include "constraints/presolve/reductions/clause_set.hpp"

#include <algorithm>
#include <utility>

#include "constraints/model/statements.hpp"

namespace bt::cp {

bool tidy(ClauseSet::Clause& clause) {
    std::ranges::sort(clause);
    clause.erase(std::ranges::unique(clause).begin(), clause.end());
    const auto are_opposite = [](Var one, Var other) { return one == (other ^ 1); };
    return std::ranges::adjacent_find(clause, are_opposite) == clause.end();
}

ClauseSet::ClauseSet(PresolvedModel& model)
    : model_(model), occurrences_(2 * model.domains.size()) {
    std::erase_if(model.statements, [&](const Statement& statement) { return take(statement); });
}

bool ClauseSet::take(const Statement& statement) {
    const auto* gate = std::get_if<AnyOrAll>(&statement.kind);
    const Enforcement& enforcement = statement.enforcement;
    if (gate == nullptr ||
        (!enforcement.is_unconditional() && !is_open(model_, enforcement.condition)) ||
        !std::ranges::all_of(gate->booleans, [&](View b) { return is_open(model_, b >= 1); }))
        return false;
    // If the condition holds, one or all of the Booleans are as the sign says.
    const auto add_half = [&](Literal condition, bool is_any, Var sign) {
        const Clause start = condition == always ? Clause() : Clause{condition.var ^ 1};
        Clause clause = start;
        for (const View b : gate->booleans) {
            clause.push_back(b.var ^ sign);
            if (!is_any) add(std::exchange(clause, start));
        }
        if (is_any) add(std::move(clause));
    };
    add_half(enforcement.condition, gate->is_any, 0);
    if (enforcement.is_reified && !enforcement.is_unconditional())
        add_half(~enforcement.condition, !gate->is_any, 1);
    return true;
}

void ClauseSet::give_back() {
    for (Number number = 0; number < size(); ++number) {
        if (is_erased_[number]) continue;
        AnyOrAll clause{{}, true};
        clause.booleans.reserve(clauses_[number].size());
        for (const Var literal : clauses_[number])
            clause.booleans.push_back(indicator_of(truth_in(model_, literal)));
        model_.statements.push_back({std::move(clause)});
    }
}

std::span<const ClauseSet::Number> ClauseSet::with(Var literal) {
    std::erase_if(occurrences_[literal], [&](Number number) { return is_erased(number); });
    return occurrences_[literal];
}

void ClauseSet::add(Clause clause) {
    if (!tidy(clause)) return;
    for (const Var literal : clause) occurrences_[literal].push_back(size());
    clauses_.push_back(std::move(clause));
    is_erased_.push_back(false);
}

}  // namespace bt::cp
