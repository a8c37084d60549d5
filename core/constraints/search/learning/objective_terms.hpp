// The objective as an exact sum, from the equations that define it.
#pragma once

#include <vector>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

// The cost, which is the gain negated, is the constant plus the terms.
struct ObjectiveTerms {
    Value constant = 0;
    std::vector<Term> terms;  // a normal form
};

// It has no terms if there is no objective, or if their sum could pass `largest_value`.
ObjectiveTerms objective_terms(const CompiledModel& model);

}  // namespace bt::cp
