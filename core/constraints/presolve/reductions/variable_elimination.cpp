// A Boolean that only clauses have is replaced by their resolvents, if those take no more
// room (Eén and Biere, 2005).
#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/clause_set.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

using Clause = ClauseSet::Clause;

std::optional<std::vector<Clause>> resolvents_on(Var var, ClauseSet& clauses, std::size_t& work) {
    constexpr std::size_t most_pairs = 200;
    const auto positive = clauses.with(var), negative = clauses.with(var ^ 1);
    if (positive.size() * negative.size() > most_pairs) return std::nullopt;
    constexpr Value clause_cost = 3;  // in literals
    Value room = 0;
    for (const auto side : {positive, negative}) {
        for (const ClauseSet::Number number : side)
            room += clause_cost + std::ssize(clauses[number]);
    }
    std::vector<Clause> resolvents;
    for (const ClauseSet::Number one : positive) {
        for (const ClauseSet::Number other : negative) {
            Clause resolvent = clauses[one];
            resolvent.insert(resolvent.end(), clauses[other].begin(), clauses[other].end());
            work += 10 + resolvent.size();
            std::erase_if(resolvent, [&](Var literal) { return literal >> 1 == var >> 1; });
            if (!tidy(resolvent)) continue;
            room -= clause_cost + std::ssize(resolvent);
            if (room < 0) return std::nullopt;
            resolvents.push_back(std::move(resolvent));
        }
    }
    return resolvents;
}

}  // namespace

std::size_t eliminate_booleans(PresolvedModel& model) {
    constexpr std::size_t most_work = 20'000'000;
    ClauseSet clauses(model);
    std::vector<bool> is_kept = kept_variables(model);
    for (const Statement& statement : model.statements)
        for_each_variable(statement, [&](Var var) { is_kept[var >> 1] = true; });
    std::vector<std::pair<std::size_t, Var>> candidates;
    for (Var var = 2; var < 2 * is_kept.size(); var += 2) {
        if (!is_kept[var >> 1] && is_boolean(model, var))
            candidates.emplace_back(clauses.with(var).size() * clauses.with(var ^ 1).size(), var);
    }
    std::ranges::sort(candidates);

    // Each begins with the eliminated Boolean, which postsolve makes true if the rest are false.
    Lists<Literal> witnesses;
    std::vector<Literal> witness;
    std::vector<Var> eliminated;
    for (std::size_t work = 0; const auto& [pairs, var] : candidates) {
        if (work > most_work) break;
        std::optional<std::vector<Clause>> resolvents = resolvents_on(var, clauses, work);
        if (!resolvents) continue;
        for (const ClauseSet::Number number : clauses.with(var)) {
            witness.assign(1, truth_in(model, var));
            for (const Var literal : clauses[number]) witness.push_back(truth_in(model, literal));
            witnesses.push_back(witness);
            clauses.erase(number);
        }
        for (const ClauseSet::Number number : clauses.with(var ^ 1)) clauses.erase(number);
        for (Clause& resolvent : *resolvents) clauses.add(std::move(resolvent));
        eliminated.push_back(var);
    }
    clauses.give_back();
    for (const Var var : eliminated) model.take_out(var);
    model.add_postsolve_step([witnesses = std::move(witnesses)](Assignment& values) {
        const auto is_true = [&](Literal l) { return Valuation(values)[View{l.var}] >= l.bound; };
        for (std::size_t number = witnesses.size(); number-- > 0;) {
            const Literal own = witnesses[number].front();
            if (std::ranges::none_of(witnesses[number], is_true)) values[own.var >> 1] = own.bound;
        }
    });
    return eliminated.size();
}

}  // namespace bt::cp
