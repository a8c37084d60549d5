// Dantzig's bound supposes that the rest can fill the room exactly, with as many items as it likes.
// Bulky items can do neither. This bound is the dynamic program over the room, with many rooms to a
// cell. A cell holds the most by which a packing's profit can exceed its room's worth at a fixed
// rate. Near the rate of the items, that changes little within a cell, so little is lost.
// It saves a quarter of the time on inversely correlated items, and over half on similar weights.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "instance.hpp"

namespace knapsack {

class CoarseTable {
public:
    // Nothing if the worth of the capacity is too large for its sums.
    static std::optional<CoarseTable> of(std::span<const Item> items, std::int64_t capacity,
                                         Item rate);

    std::int64_t bound(std::size_t next, std::int64_t room) const {
        return share_of(rate_, room) +
               excess_[next * width_ + static_cast<std::size_t>(room >> shift_)];
    }

private:
    Item rate_{};
    int shift_ = 0;  // from a room to its cell
    std::size_t width_ = 0;
    std::vector<std::int64_t> excess_;  // a row of cells for each step
};

}  // namespace knapsack
