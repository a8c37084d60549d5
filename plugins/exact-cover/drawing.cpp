#include "drawing.hpp"

#include <algorithm>
#include <bt/decimal.hpp>
#include <bt/fields.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tables/words.hpp"

namespace exact_cover {
namespace {

struct Cell {
    std::int64_t row, column;
};

// "3,10", "(3,10)", or two of Knuth's digits, which go on from 9 to a.
std::optional<Cell> cell_named(std::string_view name) {
    if (const auto parts = bt::fields(name, "(),"); parts.size() == 2) {
        const auto row = bt::parse_integer(parts[0]);
        const auto column = bt::parse_integer(parts[1]);
        const auto fits = [](auto number) { return number && *number >= 0 && *number < 100; };
        return fits(row) && fits(column) ? std::optional(Cell{*row, *column}) : std::nullopt;
    }
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
    if (name.size() != 2 || name.find_first_not_of(digits) != std::string_view::npos)
        return std::nullopt;
    return Cell{static_cast<std::int64_t>(digits.find(name[0])),
                static_cast<std::int64_t>(digits.find(name[1]))};
}

// Each primary item's cell. Empty unless most have one, and they start at a corner.
std::vector<std::optional<Cell>> board_of(const Matrix& matrix) {
    std::vector<std::optional<Cell>> cells;
    Cell least{INT64_MAX, INT64_MAX};
    std::size_t count = 0;
    for (Index item = 0; item < matrix.primaries; ++item) {
        const std::optional<Cell>& cell = cells.emplace_back(cell_named(matrix.names[item]));
        if (!cell) continue;
        ++count;
        least = {std::min(least.row, cell->row), std::min(least.column, cell->column)};
    }
    if (2 * count <= cells.size() || least.row > 1 || least.column > 1) cells.clear();
    return cells;
}

void draw_board(const Matrix& matrix, const std::vector<std::optional<Cell>>& cells,
                std::span<const Index> chosen, bt::Picture& picture) {
    const auto corner = [](Cell cell) { return bt::Point{10 * cell.column, 10 * cell.row}; };
    for (const std::optional<Cell>& cell : cells) {
        if (cell) picture.box(corner(*cell), {9, 9}, bt::Tone::shade);
    }
    for (std::size_t step = 0; step < chosen.size(); ++step) {
        std::vector<Cell> piece;
        std::string_view label;
        for (const Use& use : matrix.uses_of(chosen[step])) {
            if (use.item >= matrix.primaries) continue;
            if (const std::optional<Cell>& cell = cells[use.item]) {
                piece.push_back(*cell);
            } else {
                label = matrix.names[use.item];
            }
        }
        const auto holds = [&](std::int64_t row, std::int64_t column) {
            return std::ranges::any_of(
                piece, [&](Cell cell) { return cell.row == row && cell.column == column; });
        };
        // The gaps inside a piece are filled, so that only those between pieces show.
        for (const Cell cell : piece) {
            const bool right = holds(cell.row, cell.column + 1);
            const bool below = holds(cell.row + 1, cell.column);
            const bool square = right && below && holds(cell.row + 1, cell.column + 1);
            picture.box(corner(cell), {right ? 11 : 9, square ? 11 : 9}, bt::series(step));
            if (below) picture.box(corner(cell), {9, 11}, bt::series(step));
        }
        if (!piece.empty() && !label.empty() && label.size() <= 2)
            picture.text({corner(piece.front()).x + 4.5, corner(piece.front()).y + 4.5}, label, 5);
    }
}

void draw_list(const Matrix& matrix, std::span<const Index> chosen, bt::Picture& picture) {
    constexpr std::size_t most_lines = 40;
    std::vector<Index> options(chosen.begin(), chosen.end());
    std::ranges::sort(options);
    picture.text(
        {0, 0},
        std::to_string(options.size()) + " of " + std::to_string(matrix.options()) + " options", 7,
        bt::Tone::faint, bt::Align::start);
    for (std::size_t line = 0; line < std::min(options.size(), most_lines); ++line) {
        const std::size_t y = 12 * (line + 1);
        picture.box({0, y - 5}, {24, 10}, bt::series(0));
        picture.text({22, y}, std::to_string(options[line] + 1), 6, bt::Tone::ink, bt::Align::end);
        picture.text({29, y}, tables::shortened(matrix.text_of(options[line]), 80), 7,
                     bt::Tone::ink, bt::Align::start);
    }
    if (options.size() > most_lines)
        picture.text({29, 12 * (most_lines + 1)},
                     "and " + std::to_string(options.size() - most_lines) + " more", 7,
                     bt::Tone::faint, bt::Align::start);
}

}  // namespace

void draw_options(const Matrix& matrix, std::span<const Index> chosen, bt::Picture& picture) {
    const std::vector<std::optional<Cell>> cells = board_of(matrix);
    cells.empty() ? draw_list(matrix, chosen, picture) : draw_board(matrix, cells, chosen, picture);
}

}  // namespace exact_cover
