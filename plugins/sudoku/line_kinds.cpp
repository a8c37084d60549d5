#include "line_kinds.hpp"

#include <algorithm>
#include <bt/fields.hpp>
#include <string>

#include "frames.hpp"
#include "grid.hpp"
#include "symbols.hpp"

namespace sudoku {
namespace {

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
    const auto letters = std::ranges::count_if(line, is_letter);
    const auto cells = std::ranges::count_if(line, is_cell);
    return letters > std::ranges::count_if(line, is_cross) &&
           (letters >= cells || (letters >= 4 && !is_cell(line.front()) && cells < 16));
}

bool are_lettered_cells(const std::vector<std::string_view>& words, bool is_first) {
    if (words.empty()) return false;
    std::string cells;
    for (const std::string_view word : words) {
        if (word.size() != words.front().size()) return false;
        cells += word;
    }
    const std::size_t side = box_for(cells.size()) ? cells.size() : side_for(cells.size());
    if (side <= 9 || !std::ranges::all_of(cells, [&](char c) { return is_symbol(c, side); }))
        return false;
    std::string letters = cells;
    std::erase_if(letters, [](char c) { return !is_letter(c) || is_cross(c); });
    if (letters.empty()) return false;
    if (!is_first || words.front().size() == 1 || std::ranges::count(cells, '.') > 1) return true;
    std::ranges::sort(letters);
    const bool is_one_case = (letters.front() < 'a') == (letters.back() < 'a');
    return is_one_case &&
           (cells.size() != side || std::ranges::adjacent_find(letters) == letters.end());
}

std::string_view puzzle_among(const std::vector<std::string_view>& words) {
    std::string_view longest;
    for (const std::string_view word : words) {
        const std::size_t side = side_for(word.size());
        if (side == 0 || word.size() <= longest.size()) continue;
        const bool has_clue = std::ranges::any_of(word, is_clue);
        const auto is_its_cell = [&](char c) {
            return is_symbol(c, side) || (has_clue && (c == '-' || c == '?'));
        };
        // Sixteen cells are too few to stand out, unless they follow an id and have a blank.
        const bool stands_out =
            side > 4 || (word.data() != words.front().data() && words.size() <= 3 && has_clue &&
                         word.find_first_not_of("01234._*xX") == std::string_view::npos &&
                         word.find_first_not_of("1234") != std::string_view::npos);
        // A dotted line may follow a title.
        const bool is_ornament =
            word.data() != words.front().data() && side != 9 && std::ranges::all_of(word, is_blank);
        if (stands_out && !is_ornament && std::ranges::all_of(word, is_its_cell)) longest = word;
    }
    return longest;
}

bool could_hold_cells(std::string_view words) {
    // Half of a 9 x 9 puzzle. Rules and dotted lines are as long, but hold few clues.
    if (std::ranges::count_if(words, is_clue) >= 8 && longest_run(words, " \t,;|") >= 40)
        return true;
    // A small puzzle, a row with a remark, or a puzzle in letters.
    const std::string_view start = words.substr(0, words.find_first_not_of("0123456789._* \t,;|"));
    const auto is_long = [](std::string_view word) { return word.size() >= 64 && !is_rule(word); };
    return std::ranges::count_if(start, is_cell) >= 9 || longest_run(words, "") >= 16 ||
           std::ranges::any_of(bt::fields(words), is_long);
}

bool holds_another_puzzle(std::string_view text) {
    const auto is_no_clue = [](char c) { return c == '0' || is_blank(c) || is_cross(c); };
    return text.size() > 64 && std::ranges::count_if(text, is_no_clue) >= 16 &&
           longest_run(text, "") > 64;
}

}  // namespace sudoku
