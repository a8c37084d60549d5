#pragma once

#include <bt/choices.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace nqueens {

struct Square {
    int row, column;  // from 0
    bool operator==(const Square&) const = default;
};

inline std::string square_text(Square square) {
    return '(' + std::to_string(square.row + 1) + ',' + std::to_string(square.column + 1) + ')';
}

// The queens on the two rows and two columns beside the board's centre. The eight symmetries take
// these lines to one another, so they take a cross to a cross with as many solutions.
struct Cross {
    bt::List<Square, 4> queens;  // one that is on two of the lines is here twice
    std::uint64_t images;        // how many different crosses the symmetries make of it
};

// One cross from each set of images, turned so that the top of the board is as tight as it can
// be. Central queens attack the most squares: this leaves about half the nodes that fixing the
// four border queens does. `size` is at least 2.
std::vector<Cross> distinct_crosses(int size);

}  // namespace nqueens
