// Where a model has parts that can be exchanged, such as bins that are alike, a search need see
// only one of each set of solutions that mirror each other: the first in the order of a dictionary
// (Crawford, Ginsberg, Luks and Roy, 1996).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

// A solution must not come after its image under one symmetry.
struct SymmetryBreaker {
    // The value of x. Or, for a categorical variable, 0 if it has the value and else 1.
    struct Letter {
        View x;
        std::optional<Value> value;
    };
    std::vector<Letter> own, mirrored;

    void post(Builder& builder) const;
};

// Some optimal solution meets them all. `root` has the least value of each signed variable.
// `images` has, for each variable, the view by which they are to name it, or a constant if they
// must not.
std::vector<SymmetryBreaker> symmetry_breakers(const Formulation& model,
                                               std::span<const Value> root,
                                               std::span<const View> images);

}  // namespace bt::cp
