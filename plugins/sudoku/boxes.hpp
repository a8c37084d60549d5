// The boxes of a 6 x 6, 8 x 8 or 12 x 12 grid are not square, and may lie either way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "grid.hpp"

namespace sudoku {

// As far as a grid's frame shows them; 0 where it does not.
struct DrawnBox {
    std::size_t rows = 0, columns = 0;
};

// `wanted` is params.boxes, and `line` is the grid's first.
void choose_box(Grid& grid, DrawnBox drawn, std::string_view wanted, std::uint64_t line);

}  // namespace sudoku
