// A first place for each box of a `no_overlap`: in rows, the tallest first (next-fit decreasing
// height). It knows no other rule, so its places are only a proposal.
#pragma once

#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// The store is at its root. It adds nothing unless all the boxes that must be present fit.
void hint_shelves(const NoOverlap& kind, const Store& root, std::vector<VariableValue>& hints);

}  // namespace bt::cp
