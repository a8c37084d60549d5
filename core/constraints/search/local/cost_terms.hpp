// The objective as a sum of the variables that a search understands.
#pragma once

#include <functional>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// The cost is the gain negated, less a constant.
class CostTerms {
public:
    // A variable that is not understood is replaced by the rest of an equation that it is in.
    CostTerms(const Formulation& model, const Store& root,
              const std::function<bool(Var)>& is_understood);

    // Of one more.
    double cost_of(View x) const {
        return (x.var & 1) != 0 ? -costs_[x.var >> 1] : costs_[x.var >> 1];
    }
    // Likewise, but it removes the term.
    double take(View x);
    bool empty() const;
    // The equations that were used.
    const std::vector<const Statement*>& definitions() const { return definitions_; }

private:
    void add(double cost, Var var) { costs_[var >> 1] += (var & 1) != 0 ? -cost : cost; }

    std::vector<double> costs_;  // by variable
    std::vector<const Statement*> definitions_;
};

}  // namespace bt::cp
