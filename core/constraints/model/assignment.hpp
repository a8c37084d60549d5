// A solution is an assignment, which is held to the model as it was stated.
#pragma once

#include <string>

#include "constraints/model/description.hpp"

namespace bt::cp {

// Names the first domain or constraint that it breaks. Empty if it is a solution.
std::string fault_in(const Assignment& assignment, const Description& description);

}  // namespace bt::cp
