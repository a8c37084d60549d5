#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sudoku {

struct Grid {
    std::size_t box = 3;              // the side of a box, from 2 to 5
    std::vector<std::uint8_t> cells;  // row by row; 0 is a blank

    std::size_t side() const { return box * box; }
};

struct Placement {
    std::uint16_t cell;
    std::uint16_t digit;  // from 1
};

// The cell at a place in a unit. The rows come first among the units, then columns, then boxes.
constexpr std::size_t cell_of(std::size_t box, std::size_t unit, std::size_t place) {
    const std::size_t side = box * box;
    const std::size_t index = unit % side;
    if (unit < side) return index * side + place;
    if (unit < 2 * side) return place * side + index;
    return (index / box * box + place / box) * side + index % box * box + place % box;
}

// "r1c2=7"
inline std::string name_of(Placement placement, std::size_t side) {
    return 'r' + std::to_string(placement.cell / side + 1) + 'c' +
           std::to_string(placement.cell % side + 1) + '=' + std::to_string(placement.digit);
}

}  // namespace sudoku
