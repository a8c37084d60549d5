#pragma once

#include <bt/constraints/expressions.hpp>
#include <string_view>
#include <vector>

namespace bt::python {

// The arguments are laid out as btsolve/_globals.py gives them.
cp::Constraint global_constraint(std::string_view name, const std::vector<cp::Ints>& lists,
                                 const std::vector<std::vector<cp::Value>>& numbers);

}  // namespace bt::python
