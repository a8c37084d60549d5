// The lines that people and programs draw around cells.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sudoku {

// With all of its bytes.
std::string_view first_character(std::string_view text);

// The line with any drawn frame in - + and |, a heavy upright as ||, and dots of any kind as '.'.
// A row's label outside the frame is left out.
std::string with_plain_frame(std::string_view line);

// Such as "---+---". Stars alone are a row of blanks.
bool is_rule(std::string_view line);

// The cells of a framed row in which a space is a blank, such as "| 5 3   |   7   |". With
// `needs_clue`, an empty row must have a frame around each cell, or it is taken for padding.
std::optional<std::string> cells_by_position(std::string_view line, bool needs_clue);

// How many cells a row of `side` has between its uprights or gaps; 0 if that shows no boxes.
std::size_t box_width_in(std::string_view line, std::size_t side);

}  // namespace sudoku
