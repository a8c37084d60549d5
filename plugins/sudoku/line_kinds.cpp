#include "line_kinds.hpp"

#include <algorithm>
#include <bt/fields.hpp>

namespace sudoku {
namespace {

bool is_clue(char c) { return c >= '1' && c <= '9'; }
bool is_cross(char c) { return (c | 32) == 'x'; }

// The most cells that follow each other with at least one clue, with only `gaps` between them.
std::size_t longest_run(std::string_view text, std::string_view gaps) {
    std::size_t longest = 0;
    std::size_t cells = 0;
    bool has_clue = false;
    for (const char c : text) {
        if (gaps.find(c) != std::string_view::npos) continue;
        const bool goes_on = is_cell(c) || is_cross(c) || c == '-' || c == '?';
        cells = goes_on ? cells + 1 : 0;
        has_clue = goes_on && (has_clue || is_clue(c));
        if (has_clue) longest = std::max(longest, cells);
    }
    return longest;
}

}  // namespace

bool is_words(std::string_view line) {
    const auto letters =
        std::ranges::count_if(line, [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; });
    const auto cells = std::ranges::count_if(line, is_cell);
    return letters > std::ranges::count_if(line, is_cross) &&
           (letters >= cells || (letters >= 4 && !is_cell(line.front()) && cells < 16));
}

bool is_rule(std::string_view line) {
    return line.find_first_not_of("-=+|* \t,;\"") == std::string_view::npos &&
           line.find_first_not_of("*| \t") != std::string_view::npos;
}

Likeness likeness_to_puzzle(std::string_view words) {
    constexpr std::string_view gaps = " \t,;|";
    // Half of a 9 x 9 puzzle. Rules and dotted lines are as long, but hold few clues.
    const bool has_many_clues = std::ranges::count_if(words, is_clue) >= 8;
    if (has_many_clues && longest_run(words, gaps) >= 40) return Likeness::strong;
    // A small puzzle, a row with a remark, or a puzzle in letters.
    const std::string_view start = words.substr(0, words.find_first_not_of("0123456789._* \t,;|"));
    const auto is_long = [](std::string_view word) { return word.size() >= 64 && !is_rule(word); };
    return std::ranges::count_if(start, is_cell) >= 9 || longest_run(words, "") >= 16 ||
                   std::ranges::any_of(bt::fields(words), is_long)
               ? Likeness::some
               : Likeness::none;
}

bool holds_another_puzzle(std::string_view rest) {
    if (rest.size() < 81 ||
        std::ranges::count_if(rest, [](char c) { return c == '.' || c == '0'; }) < 16)
        return false;
    return longest_run(rest, "") >= 81;
}

}  // namespace sudoku
