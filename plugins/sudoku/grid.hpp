#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sudoku {

struct Box {
    std::size_t rows = 3, columns = 3;
};

// The usual box, if a row may have this many cells.
constexpr std::optional<Box> box_for(std::size_t side) {
    for (const Box box : {Box{3, 3}, {2, 2}, {2, 3}, {2, 4}, {3, 4}, {4, 4}, {5, 5}}) {
        if (box.rows * box.columns == side) return box;
    }
    return std::nullopt;
}

// The side of a grid with this many cells, or 0 if there is none.
constexpr std::size_t side_for(std::size_t cells) {
    std::size_t side = 1;
    while (side < 25 && side * side < cells) ++side;
    return side * side == cells && box_for(side) ? side : 0;
}

struct Grid {
    Box box;
    std::vector<std::uint8_t> cells;  // row by row; 0 is a blank
    std::string_view symbols{};       // for the numbers from 1, if the file has letters

    std::size_t side() const { return box.rows * box.columns; }
    std::string symbol(std::size_t number) const {
        return symbols.empty() ? std::to_string(number) : std::string(1, symbols[number - 1]);
    }
};

struct Placement {
    std::uint16_t cell;
    std::uint16_t digit;  // from 1
};

// The cell at a place in a unit. The rows come first among the units, then columns, then boxes.
constexpr std::size_t cell_of(Box box, std::size_t unit, std::size_t place) {
    const std::size_t side = box.rows * box.columns;
    const std::size_t index = unit % side;
    if (unit < side) return index * side + place;
    if (unit < 2 * side) return place * side + index;
    return (index / box.rows * box.rows + place / box.columns) * side +
           index % box.rows * box.columns + place % box.columns;
}

// "r1c2=7"
inline std::string name_of(Placement placement, const Grid& grid) {
    const std::size_t side = grid.side();
    return 'r' + std::to_string(placement.cell / side + 1) + 'c' +
           std::to_string(placement.cell % side + 1) + '=' + grid.symbol(placement.digit);
}

}  // namespace sudoku
