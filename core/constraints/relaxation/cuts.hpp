// Cuts: inequalities that the simplex's solution violates, and that hold for all integers within
// some bounds that satisfy the model. They are derived exactly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/relaxation/dual_simplex.hpp"

namespace bt::cp {

struct CutContext {
    const LinearProgram& program;
    std::span<const Range> bounds;  // by column
    DualSimplex& simplex;
    std::uint64_t& work;
};

inline double value_of(const RelaxedTour::Arc& arc, const DualSimplex& simplex) {
    return static_cast<double>(arc.offset) +
           (arc.sign == 0 ? 0 : static_cast<double>(arc.sign) * simplex.value(arc.column));
}

// Each adds what it finds to the list.
void find_rounding_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_clique_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_subtour_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_capacity_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);

}  // namespace bt::cp
