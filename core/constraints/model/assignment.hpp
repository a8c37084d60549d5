// A solution is an assignment, which is held to the model as it was stated.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "constraints/model/description.hpp"

namespace bt::cp {

// A value for each of the author's variables, the hidden ones too, by its index.
using Assignment = std::vector<Value>;

// `values` are those of the constraint's terms, which are laid out as in a Posting.
bool holds(Constraint::Kind kind, std::span<const Value> values, std::span<const Value> numbers);

// Names the first domain or constraint that it breaks. Empty if it is a solution.
std::string fault_in(const Assignment& assignment, const Description& description);

}  // namespace bt::cp
