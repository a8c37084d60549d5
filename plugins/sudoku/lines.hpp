// What a line of the input is: cells, a part of the frame around them, or words between puzzles.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tables/table.hpp"

namespace sudoku {

using tables::Cells;

// The line with any drawn frame in - and |, a heavy upright as ||, and dots of any kind as '.'.
// The functions below take it in this form.
std::string with_plain_frame(std::string_view line);

// Such as "---+---".
bool is_rule(std::string_view line);

// A title, "Grid 01" or "(0.02 seconds)", as against a row with a slip in it or x for its blanks.
bool is_words(std::string_view line);

// Whether a line of words could hold a puzzle or a row too, so that it must not be skipped.
bool could_hold_cells(std::string_view words);

// Whether the text before or after a puzzle holds one more. A grid with no blank is its solution.
bool holds_another_puzzle(std::string_view text);

// The word that is a whole puzzle, among an id, a rating and so on; empty if there is none.
std::string_view puzzle_in(std::string_view line);

// A spreadsheet leaves a blank cell empty. None if this is no such row.
Cells spreadsheet_row(std::string_view line);

// Whether the words are a row or a whole puzzle in letters, and no title. A grid's first row must
// look the part more than the others.
bool are_lettered_cells(const Cells& words, bool is_first);

// How many cells a row of `side` has between its uprights or gaps; 0 if that shows no boxes.
std::size_t box_width_in(std::string_view line, std::size_t side);

}  // namespace sudoku
