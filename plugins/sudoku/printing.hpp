#pragma once

#include <bt/picture.hpp>
#include <string>

#include "grid.hpp"

namespace sudoku {

// Both can be read back as puzzles.
std::string grid_text(const Grid& grid);
std::string line_text(const Grid& grid);

void draw_grid(const Grid& clues, const Grid& grid, bt::Picture& picture);

// The first two clues that clash; empty when none do.
std::string clash_in(const Grid& clues);

}  // namespace sudoku
