// Grids larger than 9 x 9 may have letters, and only the whole grid shows which are in use: 0 to F,
// 1 to G, or A to P. So a cell is first read as a mark, and is given its number afterwards.
#pragma once

#include <cstdint>
#include <string_view>

#include "grid.hpp"
#include "tables/words.hpp"

namespace sudoku {

using tables::is_letter;

inline bool is_clue(char c) { return c >= '1' && c <= '9'; }
inline bool is_cross(char c) { return (c | 32) == 'x'; }
inline bool is_cell(char c) { return is_clue(c) || c == '0' || c == '.' || c == '_' || c == '*'; }

// Numbers stand for themselves, and a blank is 0.
inline constexpr std::uint8_t zero_mark = 100;
inline constexpr std::uint8_t first_letter_mark = 101;

std::uint8_t mark_of(char symbol);

// Whether a grid of this side could have the character in a cell.
bool is_symbol(char c, std::size_t side);

// Turns the marks into numbers, and sets the grid's symbols. `line` is its first.
void number_marks(Grid& grid, std::uint64_t line);

}  // namespace sudoku
