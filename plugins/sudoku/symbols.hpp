// Grids larger than 9 x 9 may have letters, and only the whole grid shows which are in use: 0 to F,
// 1 to G, or A to P. So a cell is first read as a mark, and is given its number afterwards.
#pragma once

#include <cstdint>
#include <string_view>

#include "grid.hpp"

namespace sudoku {

// Numbers stand for themselves, and a blank is 0.
inline constexpr std::uint8_t zero_mark = 100;
inline constexpr std::uint8_t first_letter_mark = 101;

std::uint8_t mark_of(char symbol);

// Whether a grid of this side could have the character in a cell.
bool is_symbol(char c, std::size_t side);

// Turns the marks into numbers, and sets the grid's symbols. `line` is its first.
void number_marks(Grid& grid, std::uint64_t line);

}  // namespace sudoku
