// Telling the lines of a puzzle from those that stand between puzzles.
#pragma once

#include <string_view>
#include <vector>

#include "tables/words.hpp"

namespace sudoku {

using tables::is_letter;

inline bool is_clue(char c) { return c >= '1' && c <= '9'; }
inline bool is_cross(char c) { return (c | 32) == 'x'; }
inline bool is_blank(char c) { return c == '.' || c == '_' || c == '*'; }
inline bool is_cell(char c) { return (c >= '0' && c <= '9') || is_blank(c); }

// A title, "Grid 01" or "(0.02 seconds)", as against a row with a slip in it or x for its blanks.
bool is_words(std::string_view line);

// Whether the words are a row or a whole puzzle in letters, and no title. A grid's `first` row must
// look the part more than the others.
bool are_lettered_cells(const std::vector<std::string_view>& words, bool is_first);

// The word that is a whole puzzle, among an id, a rating and so on; empty if there is none.
std::string_view puzzle_among(const std::vector<std::string_view>& words);

// Whether a line of words could hold a puzzle or a row too, so that it must not be skipped.
bool could_hold_cells(std::string_view words);

// Whether the text before or after a puzzle holds one more. A grid with no blank is its solution.
bool holds_another_puzzle(std::string_view text);

}  // namespace sudoku
