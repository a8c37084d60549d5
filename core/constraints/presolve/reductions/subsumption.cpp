// A clause that has all the literals of another is not needed. One that has all but one, and the
// negation of that, does not need the negation (Eén and Biere, 2005).
#include <algorithm>
#include <optional>

#include "constraints/presolve/reductions/clause_set.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// The literal that the longer clause can lose, or 0 if it is subsumed.
std::optional<Var> spare_literal(const ClauseSet::Clause& shorter,
                                 const ClauseSet::Clause& longer) {
    Var spare = 0;
    auto next = longer.begin();
    for (const Var literal : shorter) {
        next = std::lower_bound(next, longer.end(), literal & ~1U);
        if (next == longer.end() || *next >> 1 != literal >> 1 || (*next != literal && spare != 0))
            return std::nullopt;
        if (*next != literal) spare = *next;
    }
    return spare;
}

}  // namespace

std::size_t subsume_clauses(PresolvedModel& model) {
    constexpr std::size_t most_work = 3'000'000;
    ClauseSet clauses(model);
    std::vector<std::size_t> uses(model.domains.size());
    for (ClauseSet::Number number = 0; number < clauses.size(); ++number) {
        for (const Var literal : clauses[number]) ++uses[literal >> 1];
    }
    std::size_t fired = 0, work = 0;
    std::vector<ClauseSet::Clause> stronger;
    for (ClauseSet::Number number = 0; number < clauses.size() && work < most_work; ++number) {
        const ClauseSet::Clause& clause = clauses[number];
        if (clauses.is_erased(number) || clause.empty()) continue;
        const Var rarest = std::ranges::min(clause, {}, [&](Var var) { return uses[var >> 1]; });
        for (const Var literal : {rarest, rarest ^ 1}) {
            for (const ClauseSet::Number other : clauses.with(literal)) {
                ++work;
                if (other == number || clauses[other].size() < clause.size()) continue;
                const std::optional<Var> spare = spare_literal(clause, clauses[other]);
                if (!spare) continue;
                if (*spare != 0) std::erase(stronger.emplace_back(clauses[other]), *spare);
                clauses.erase(other);
                ++fired;
            }
        }
        for (ClauseSet::Clause& each : stronger) clauses.add(std::move(each));
        stronger.clear();
    }
    clauses.give_back();
    return fired;
}

}  // namespace bt::cp
