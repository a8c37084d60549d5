#include "symbols.hpp"

#include <algorithm>
#include <bt/reader.hpp>
#include <string>

#include "line_kinds.hpp"

namespace sudoku {

std::uint8_t mark_of(char symbol) {
    if (is_letter(symbol))
        return static_cast<std::uint8_t>(first_letter_mark + (symbol | 32) - 'a');
    if (symbol == '0') return zero_mark;
    return static_cast<std::uint8_t>(is_clue(symbol) ? symbol - '0' : 0);
}

bool is_symbol(char c, std::size_t side) {
    return is_cell(c) || is_cross(c) ||
           (side > 9 && is_letter(c) && static_cast<std::size_t>((c | 32) - 'a') < side);
}

void number_marks(Grid& grid, std::uint64_t line) {
    constexpr std::string_view all = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY";
    std::vector<std::uint8_t>& cells = grid.cells;
    const std::size_t side = grid.side();
    const auto count = [&](std::uint8_t least, std::uint8_t most) {
        return static_cast<std::size_t>(std::ranges::count_if(
            cells, [&](std::uint8_t mark) { return mark >= least && mark <= most; }));
    };
    const std::uint8_t cross = mark_of('x');
    const bool has_digits = count(1, 25) != 0;
    const bool has_letters = count(first_letter_mark, UINT8_MAX) > count(cross, cross);
    if (!has_letters || has_digits || side < 25 || count(cross, cross) > side)
        std::ranges::replace(cells, cross, 0);
    if (!has_letters) {
        std::ranges::replace(cells, zero_mark, 0);
        return;
    }
    if (count(10, 25) != 0)
        bt::Reader::fail_at(line, "the grid that starts here has both letters and numbers past 9");

    // A grid whose blanks are zeros has no other blanks, and more zeros than any symbol could be.
    const std::size_t zeros = count(zero_mark, zero_mark);
    const bool has_last = count(mark_of(all[side]), mark_of(all[side])) != 0;
    const bool zero_is_symbol =
        zeros != 0 && (count(0, 0) != 0 ? has_digits : !has_last && zeros == side);
    if (!zero_is_symbol) std::ranges::replace(cells, zero_mark, 0);
    const std::string_view symbols = all.substr(zero_is_symbol ? 0 : has_digits ? 1 : 10, side);
    const std::string range = std::string(1, symbols.front()) + " to " + symbols.back();
    for (std::uint8_t& mark : cells) {
        if (mark == 0) continue;
        const char symbol = all[mark < zero_mark    ? mark
                                : mark == zero_mark ? 0U
                                                    : 10U + mark - first_letter_mark];
        if (symbols.find(symbol) == std::string_view::npos)
            bt::Reader::fail_at(line, "the grid that starts here has '" + std::string(1, symbol) +
                                          "', but its other symbols are those from " + range);
        mark = static_cast<std::uint8_t>(symbols.find(symbol) + 1);
    }
    if (zero_is_symbol && std::ranges::count(cells, 0) == 0)
        bt::Reader::warn_at(line,
                            "0 is read as a symbol, so this grid is full; if 0 is a blank, "
                            "write '.' for it");
    grid.symbols = symbols;
    bt::Reader::note("the symbols are " + range + ", and solution.data numbers them from 1");
}

}  // namespace sudoku
