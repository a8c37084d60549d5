#include "lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "symbols.hpp"

namespace sudoku {
namespace {

bool has_only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

// Empty parts are kept.
Cells parts_between(std::string_view line, std::string_view mark) {
    Cells parts;
    for (std::size_t start = 0; start <= line.size(); start += parts.back().size() + mark.size())
        parts.push_back(bt::before(line.substr(start), mark));
    return parts;
}

std::string_view plain_form(std::string_view character) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> forms{
        {{"│┆┊╎¦｜", "|"}, {"┃║‖┇┋█", "||"}, {"—–¯‾", "-"}, {"·•∙⋅□×", "."}, {"…", "..."}}};
    for (const auto& [drawn, plain] : forms) {
        if (drawn.find(character) != std::string_view::npos) return plain;
    }
    // The rest of Unicode's Box Drawing block, U+2500 to U+257F, is rules and their corners.
    return character >= "─" && character <= "╿" ? "-" : character == "\xc2\xa0" ? " " : character;
}

// The most cells that follow each other with at least one clue, with only `gaps` between them.
std::size_t longest_run(std::string_view text, std::string_view gaps) {
    std::size_t longest = 0;
    std::size_t cells = 0;
    bool has_clue = false;
    for (const char c : text) {
        if (gaps.find(c) != std::string_view::npos) continue;
        const bool goes_on = is_symbol(c, 9) || c == '-' || c == '?';
        cells = goes_on ? cells + 1 : 0;
        has_clue = goes_on && (has_clue || is_clue(c));
        if (has_clue) longest = std::max(longest, cells);
    }
    return longest;
}

}  // namespace

std::string with_plain_frame(std::string_view line) {
    std::string text;
    for (std::size_t at = 0, end = 1; at < line.size(); at = end++) {
        while (end < line.size() && (line[end] & 0xc0) == 0x80) ++end;
        end == at + 1 ? text += line[at] : text += plain_form(line.substr(at, end - at));
    }
    return text;
}

bool is_rule(std::string_view line) {
    // Underscores are blanks if there are as many as a row or a puzzle has, or nearly.
    const auto strokes = static_cast<std::size_t>(std::ranges::count(line, '_'));
    if (has_only(line, "_|+ \t,;\""))
        return strokes == 0 || (strokes > 10 && strokes < 72 && side_with(strokes) == 0);
    // Corners may be drawn with anything.
    return line.find_first_of("-=~") != std::string_view::npos &&
           has_only(line, "-=~+|*.:'`/\\!<>^oO_ \t,;\"");
}

bool is_words(std::string_view line) {
    const auto letters = std::ranges::count_if(line, is_letter);
    const auto cells = std::ranges::count_if(line, is_cell);
    return letters > std::ranges::count_if(line, is_cross) &&
           (letters >= cells || (letters >= 4 && !is_cell(line.front()) && cells < 16));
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
    const auto is_no_clue = [](char c) { return is_symbol(c, 9) && !is_clue(c); };
    return text.size() > 64 && std::ranges::count_if(text, is_no_clue) >= 16 &&
           longest_run(text, "") > 64;
}

std::string_view puzzle_in(std::string_view line) {
    const Cells words = bt::fields(line, ",;|!+:=[]()'");
    std::string_view longest;
    for (const std::string_view word : words) {
        if (word.size() < 16 || word.size() <= longest.size()) continue;
        const std::size_t side = side_for(word.size());
        const bool has_clue = std::ranges::any_of(word, is_clue);
        const auto is_its_cell = [&](char c) {
            return is_symbol(c, side) || (has_clue && (c == '-' || c == '?'));
        };
        // A dotted line may follow a title. Sixteen cells are too few to stand out, unless they
        // follow an id and have both a clue and a blank.
        const bool is_first = word.data() == words[0].data();
        const bool stands_out = side > 4
                                    ? is_first || side == 9 || !has_only(word, "._*")
                                    : side == 4 && !is_first && words.size() <= 3 && has_clue &&
                                          has_only(word, "01234._*xX") && !has_only(word, "1234");
        if (stands_out && std::ranges::all_of(word, is_its_cell)) longest = word;
    }
    return longest;
}

Cells spreadsheet_row(std::string_view line) {
    if (line.find_first_of("|-") != std::string_view::npos) return {};
    for (const char separator : {',', ';', '\t'}) {
        if (!box_for(static_cast<std::size_t>(std::ranges::count(line, separator)) + 1)) continue;
        Cells cells = parts_between(line, {&separator, 1});
        for (std::string_view& cell : cells) {
            const Cells words = bt::fields(cell, "");
            if (words.size() > 1) return {};
            cell = words.empty() ? "." : words[0];
        }
        return cells;
    }
    return {};
}

bool are_lettered_cells(const Cells& words, bool is_first) {
    const std::string cells = tables::joined(words, "");
    const std::size_t side = side_with(cells.size());
    if (side <= 9 || !std::ranges::all_of(cells, [&](char c) { return is_symbol(c, side); }) ||
        !std::ranges::all_of(words, [&](auto word) { return word.size() == words[0].size(); }))
        return false;
    std::string letters = cells;
    std::erase_if(letters, [](char c) { return !is_letter(c) || is_cross(c); });
    if (letters.empty()) return false;
    if (!is_first || words[0].size() == 1 || std::ranges::count(cells, '.') > 1) return true;
    std::ranges::sort(letters);
    const bool is_one_case = (letters.front() < 'a') == (letters.back() < 'a');
    return is_one_case &&
           (cells.size() != side || std::ranges::adjacent_find(letters) == letters.end());
}

std::size_t box_width_in(std::string_view line, std::size_t side) {
    for (const std::string_view mark : {"||", "|", "!", "+", "  ", " "}) {
        Cells boxes = parts_between(line, mark);
        std::erase(boxes, "");
        if (boxes.size() < 2 || boxes.size() >= side || side % boxes.size() != 0) continue;
        const auto is_whole_box = [&](std::string_view box) {
            const Cells words = bt::fields(box, ",;:|!+");
            return (words.size() == 1 ? words[0].size() : words.size()) == side / boxes.size();
        };
        if (std::ranges::all_of(boxes, is_whole_box)) return side / boxes.size();
    }
    return 0;
}

}  // namespace sudoku
