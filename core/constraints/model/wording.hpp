// How messages name the parts of a model.
#pragma once

#include <cstddef>
#include <string>

#include "constraints/model/description.hpp"

namespace bt::cp {

// "x", or "x[2][0]"
std::string name_of(const Output& output, std::size_t place);
std::string variable_name(const Description& description, std::size_t index);
// "'cover' on line 12", or "constraint 3 (all_different)"
std::string statement_name(const Description& description, std::size_t index);
// The same for one that has no label, and is the constraint of this number, from 1.
std::string unlabelled_name(const Description& description, std::size_t index, std::size_t number);

}  // namespace bt::cp
