// Terms of an objective that are looked up by one variable, such as the price of the chosen option.
#pragma once

#include <map>
#include <vector>

#include "constraints/engine/builder.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

// Together they cost this much for each value of the index.
struct CostTable {
    View index;
    std::vector<Value> costs;
    std::vector<Var> terms;  // signed variables

    // The cost is the result, plus these Booleans: one for each step up to a dearer option. A core
    // of those takes a whole step, where one of the terms would take a unit.
    Value post_steps(Builder& builder, std::vector<Term>& steps) const;
};

// The weights are by signed variable, and their sum cannot pass `largest_value`.
std::vector<CostTable> cost_tables(const Formulation& model, const std::map<Var, Value>& weights);

}  // namespace bt::cp
