#include "printing.hpp"

#include <algorithm>
#include <array>

namespace sudoku {

std::string grid_text(const Grid& grid) {
    const std::size_t side = grid.side();
    const std::size_t width = side > 9 && grid.symbols.empty() ? 2 : 1;
    std::string text;
    for (std::size_t row = 0; row < side; ++row) {
        std::string line;
        for (std::size_t column = 0; column < side; ++column) {
            if (column != 0) line += column % grid.box.columns == 0 ? " | " : " ";
            const std::string number = grid.symbol(grid.cells[row * side + column]);
            line.append(width - number.size(), ' ') += number;
        }
        if (row != 0 && row % grid.box.rows == 0) {
            for (const char c : line) text += c == '|' ? '+' : '-';
            text += '\n';
        }
        text.append(line) += '\n';
    }
    return text;
}

std::string line_text(const Grid& grid) {
    std::string text;
    if (grid.side() > 9) {
        for (const std::uint8_t number : grid.cells)
            text.append(grid.symbol(number)).append(grid.symbols.empty() ? " " : "");
        if (grid.symbols.empty()) text.pop_back();
        text += '\n';
        return text;
    }
    text.resize(grid.cells.size() + 1, '\n');
    std::ranges::transform(grid.cells, text.begin(),
                           [](std::uint8_t digit) { return static_cast<char>('0' + digit); });
    return text;
}

void draw_grid(const Grid& clues, const Grid& grid, bt::Picture& picture) {
    const std::size_t side = grid.side();
    picture.box({0, 0}, {10 * side, 10 * side}, bt::Tone::paper);
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        const std::size_t x = cell % side * 10;
        const std::size_t y = cell / side * 10;
        const bool given = clues.cells[cell] != 0;
        if (given) picture.box({x, y}, {10, 10}, bt::Tone::shade);
        if (const std::uint8_t number = given ? clues.cells[cell] : grid.cells[cell])
            picture.text({x + 5, y + 5}, clues.symbol(number), 6,
                         given ? bt::Tone::ink : bt::Tone::accent);
    }
    const auto line = [&](bt::Point from, bt::Point to, bool heavy) {
        picture.line(from, to, heavy ? 0.6 : 0.15, heavy ? bt::Tone::ink : bt::Tone::faint);
    };
    for (std::size_t rule = 0; rule <= side; ++rule) {
        line({10 * rule, 0}, {10 * rule, 10 * side}, rule % grid.box.columns == 0);
        line({0, 10 * rule}, {10 * side, 10 * rule}, rule % grid.box.rows == 0);
    }
}

std::string clash_in(const Grid& clues) {
    constexpr std::array kinds{"row", "column", "box"};
    const std::size_t side = clues.side();
    for (std::size_t unit = 0; unit < 3 * side; ++unit) {
        std::array<Placement, 26> first{};  // by digit
        for (std::size_t place = 0; place < side; ++place) {
            const std::size_t cell = cell_of(clues.box, unit, place);
            const Placement clue{static_cast<std::uint16_t>(cell), clues.cells[cell]};
            if (first[clue.digit].digit != 0)
                return "the clues " + name_of(first[clue.digit], clues) + " and " +
                       name_of(clue, clues) + " clash in their " + kinds[unit / side];
            first[clue.digit] = clue;
        }
    }
    return "";
}

}  // namespace sudoku
