#pragma once

#include <span>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// Looks in the latest changes for a cycle of linear inequalities, such as x < y and y < x, and adds
// them up. False, as from a propagator, if their sum cannot hold.
bool refute_cycle(Store& store, std::span<const Change> changes);

}  // namespace bt::cp
