// The clauses over Booleans, taken out of a model so that a rule can work on them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/presolve/presolved_model.hpp"

namespace bt::cp {

class ClauseSet {
public:
    // Signed Booleans, in order, and no two of one variable.
    using Clause = std::vector<Var>;
    using Number = std::uint32_t;

    explicit ClauseSet(PresolvedModel& model);
    void give_back();

    Number size() const { return static_cast<Number>(clauses_.size()); }
    const Clause& operator[](Number number) const { return clauses_[number]; }
    bool is_erased(Number number) const { return is_erased_[number]; }
    // Those that have the literal. It lasts until a clause is added.
    std::span<const Number> with(Var literal);

    // The literals are in any order. It is left out if it always holds.
    void add(Clause clause);
    void erase(Number number) { is_erased_[number] = true; }

private:
    bool take(const Statement& statement);

    PresolvedModel& model_;
    std::vector<Clause> clauses_;
    std::vector<bool> is_erased_;
    std::vector<std::vector<Number>> occurrences_;  // by literal; some have been erased
};

// Puts it in order, with each literal once. False if it always holds.
bool tidy(ClauseSet::Clause& clause);

}  // namespace bt::cp
