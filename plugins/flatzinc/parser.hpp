#pragma once

#include <bt/constraints/model.hpp>
#include <bt/reader.hpp>
#include <vector>

#include "outputs.hpp"

namespace flatzinc {

// Adds each item of a FlatZinc file to the model as it is read, and returns what is to be shown.
// With `notes_lines`, later messages about a constraint give its line.
std::vector<Output> parse(bt::Reader& reader, bt::cp::Model& model, bool follows_search,
                          bool notes_lines = true);

}  // namespace flatzinc
