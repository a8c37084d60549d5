// What the windows imply, worked out once for an instance.
#pragma once

#include <cstdint>
#include <vector>

#include "instance.hpp"

namespace tsptw {

using Node = std::uint32_t;

struct Arc {
    Node node;  // the other end
    Time time;
};

struct Network {
    explicit Network(const Instance& instance);

    // A detour may beat the direct arc, so reachability is judged by these.
    Matrix shortest;
    std::vector<Time> soonest;  // at which each node can be left

    // The arcs that some tour might use, shortest first.
    std::vector<std::vector<Arc>> out_of, into;

    // For each node, the time by which it must be left to reach each other one, earliest first.
    std::vector<std::vector<Arc>> deadlines;
};

}  // namespace tsptw
