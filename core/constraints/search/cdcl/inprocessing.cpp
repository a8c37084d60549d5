// What a solver finds out at its root by trying literals, between two runs.
#include <algorithm>

#include "constraints/search/cdcl/solver.hpp"

namespace bt::cp {

// It opens a level, which is none of the search's, so the engine itself must backtrack.
bool CdclSolver::holds_after(Literal decision) {
    engine_.charge(20);
    engine_.open_level();
    return engine_.set(decision, Cause{}) && engine_.propagate();
}

void CdclSolver::probe(std::uint64_t work) {
    assert(engine_.level() == 0);
    const std::uint64_t last_work = engine_.work() + work;
    const Var end = 2 * engine_.network().variables;
    std::vector<Literal> facts;
    for (; next_probe_ < end && engine_.work() < last_work && !is_refuted_; next_probe_ += 2) {
        const View x{next_probe_};
        if (engine_.max(x) - engine_.min(x) != 1) continue;
        const Literal literal = x >= engine_.max(x);
        facts.assign(1, ~literal);
        if (holds_after(literal)) {
            facts.clear();
            for (const Change& change : engine_.trail())
                facts.push_back({change.var, change.bound});
            engine_.backtrack(0);
            if (holds_after(~literal)) {
                for (Literal& fact : facts)
                    fact.bound = std::min(fact.bound, engine_.min({fact.var}));
            }
        }
        engine_.backtrack(0);
        engine_.charge(facts.size());
        for (const Literal fact : facts) {
            if (is_refuted_ || engine_.is_true(fact)) continue;
            if (audit_ != nullptr) audit_->check(engine_, {&fact, 1}, least_gain_);
            add_clause({fact}, 0);
        }
    }
}

// The literals are made false one by one, until that fails or makes another true (Luo and others,
// 2017). Those that had a part in it are a clause.
void CdclSolver::vivify(std::uint64_t work) {
    constexpr std::size_t most_glue = 6;
    assert(engine_.level() == 0);
    const std::uint64_t last_work = engine_.work() + work;
    if (is_refuted_) return;
    ClauseStore& clauses = engine_.clauses();
    engine_.charge(clauses.learnt());
    for (const ClauseStore::Ref clause : clauses.to_vivify(most_glue)) {
        if (is_refuted_ || engine_.work() >= last_work) return;
        const std::vector<Literal> literals = clauses.vivify(clause);
        std::vector<Literal> shorter, reasons;
        bool is_settled = false;
        for (const Literal literal : literals) {
            if (engine_.is_true(literal)) {
                shorter = reasons = {literal};
                is_settled = true;
            } else if (!engine_.is_false(literal) && !holds_after(~literal)) {
                engine_.explain_conflict(reasons);
                is_settled = true;
            }
            if (is_settled) break;
        }
        for (const Literal decision : analysis_.decisions_behind(reasons))
            shorter.push_back(~decision);
        engine_.backtrack(0);
        if (!is_settled || shorter.size() >= literals.size()) continue;
        if (audit_ != nullptr) audit_->check(engine_, shorter, least_gain_);
        clauses.mark(clause);
        const std::size_t glue =
            std::min(clauses.glue_of(clause), std::max<std::size_t>(shorter.size(), 2) - 1);
        add_clause(std::move(shorter), glue);
    }
}

}  // namespace bt::cp
