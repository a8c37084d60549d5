#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "unrounded.hpp"

namespace tsptw {

inline constexpr std::size_t most_nodes = 256;

using Time = std::int64_t;
using Matrix = std::vector<std::vector<Time>>;

// Node 0 is the depot, and the tour leaves it when it opens. Decimals are scaled to whole numbers,
// each below 2^50.
struct Instance {
    Matrix travel;
    std::vector<Time> earliest, latest;
    int places = 0;
    std::optional<Unrounded> unrounded;  // if rounding could admit a late tour

    std::size_t size() const { return travel.size(); }
};

}  // namespace tsptw
