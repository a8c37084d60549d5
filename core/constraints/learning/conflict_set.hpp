#pragma once

#include <string>

#include "constraints/model/description.hpp"

namespace bt::cp {

// For a model that has no solution: names a few of its constraints that have none together, by
// Junker's QuickXplain. Where a test takes too long, the set is larger than it need be.
std::string explain_conflict(const Description& description);

}  // namespace bt::cp
