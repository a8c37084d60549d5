#pragma once

#include <bt/parameters.hpp>
#include <bt/reader.hpp>
#include <optional>

#include "grid.hpp"

namespace sudoku {

// The next puzzle, whether it is on one line or has a line for each row.
std::optional<Grid> read_puzzle(bt::Reader& reader, const bt::Parameters& parameters);

}  // namespace sudoku
