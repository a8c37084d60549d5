// Decisions that cut off the solution of the linear relaxation.
#pragma once

#include <bt/random.hpp>
#include <optional>
#include <vector>

#include "constraints/relaxation/relaxation.hpp"

namespace bt::cp {

class FractionalBranching {
public:
    // Each is for a relaxation with an optimum, and gives nothing if that is whole.
    // The variable whose two branches have lowered the bound most (its pseudo-costs).
    std::optional<Literal> by_pseudo_costs(const Relaxation& relaxation, Engine& engine);
    // What the solution is nearest to. A dive that follows this soon ends.
    static std::optional<Literal> by_rounding(const Relaxation& relaxation, Engine& engine,
                                              Random& random);

    // After the propagation of a decision. The bound is that of the relaxation, or the one that it
    // failed to reach.
    void learn(std::optional<double> bound, std::size_t level);

private:
    struct Mean {
        double sum = 0, count = 0;
    };
    struct Branch {
        Var var;
        double distance, bound;
        std::size_t level;
    };

    double cost_of(Var var, double width) const;

    std::vector<Mean> costs_;  // by signed variable, of a rise of one unit
    Mean all_costs_{1e-6, 1};
    std::optional<Branch> last_;
};

}  // namespace bt::cp
