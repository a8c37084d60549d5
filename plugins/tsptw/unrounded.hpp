// The times as the file gives them, when the search works on rounded ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tables/numbers.hpp"

namespace tsptw {

using tables::Number;

class Unrounded {
public:
    // `times` are the rows of the matrix, and then each node's earliest and latest. `long_line` has
    // a number with too many digits; it is 0 if only distances between coordinates are rounded.
    Unrounded(std::size_t size, std::span<const Number> times, std::uint64_t long_line);

    // Both throw bt::InputError. A tour goes from 0 back to 0.
    void refuse_if_late(const std::vector<std::size_t>& tour) const;
    void refuse_count() const;

private:
    std::size_t size_;
    std::vector<Number> times_;
    std::uint64_t long_line_;
};

}  // namespace tsptw
