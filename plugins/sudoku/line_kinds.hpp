// Telling the lines of a puzzle from those that stand between puzzles.
#pragma once

#include <cstdint>
#include <string_view>

namespace sudoku {

inline bool is_blank(char c) { return c == '.' || c == '_' || c == '*'; }
inline bool is_cell(char c) { return (c >= '0' && c <= '9') || is_blank(c); }

// A title, "Grid 01" or "(0.02 seconds)", as against a row with a slip in it or x for its blanks.
bool is_words(std::string_view line);

// Such as "---+---". Stars alone are a row of blanks.
bool is_rule(std::string_view line);

enum class Likeness : std::uint8_t { none, some, strong };

// How much a part of some words looks like a puzzle.
Likeness likeness_to_puzzle(std::string_view words);

// Whether the text after a puzzle holds one more. A grid with no blank is its solution.
bool holds_another_puzzle(std::string_view rest);

}  // namespace sudoku
