// The objective as an exact sum, from the equations that define it.
#pragma once

#include <span>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp {

// The cost, which is the gain negated, is the constant plus the terms.
struct ObjectiveTerms {
    Value constant = 0;
    std::vector<Term> terms;  // a normal form
};

// The model has an objective, and `root` has the least value of each signed variable. The objective
// is itself the one term if the sum of others could pass `largest_value`.
ObjectiveTerms objective_terms(const Formulation& model, std::span<const Value> root);

}  // namespace bt::cp
