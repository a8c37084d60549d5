#pragma once

#include <string>

#include "constraints/model/formulation.hpp"
#include "constraints/saving/terms.hpp"

namespace bt::cp::saving {

// A predicate and its arguments, such as int_lin_le_imp([1,-1],[v1,v2],0,v3).
std::string predicate_for(const Statement& statement, Terms& terms);

}  // namespace bt::cp::saving
