#pragma once

#include <cstdint>
#include <vector>

#include "constraints/relaxation/dual_simplex.hpp"

namespace bt::cp {

// Inequalities that the simplex's solution violates, and that hold for all integers within the
// store's bounds that satisfy the program. They are derived exactly.
std::vector<IntegerRow> find_cuts(const LinearProgram& program, const Store& store,
                                  DualSimplex& simplex, std::uint64_t& work);

}  // namespace bt::cp
