// A path through a set of nodes is a tree that spans them, so it is no shorter than the shortest
// such tree. That sees the trips between clusters, which each node's own shortest arcs do not.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "network.hpp"

namespace tsptw {

class SpanningTrees {
public:
    // The work grows with the square of this.
    static constexpr std::size_t most_nodes = 32;
    using Members = std::array<Node, most_nodes>;

    // An edge is the shorter of the two arcs. With neither, any length is true.
    explicit SpanningTrees(const Network& network)
        : size_(network.out_of.size()), edges_(size_ * size_, -1) {
        Time longest = 0;
        for (std::size_t from = 0; from < size_; ++from) {
            for (const Arc& arc : network.out_of[from]) {
                Time& edge = edges_[from * size_ + arc.node];
                edge = edges_[arc.node * size_ + from] =
                    edge < 0 ? arc.time : std::min(edge, arc.time);
                longest = std::max(longest, arc.time);
            }
        }
        std::ranges::replace(edges_, -1, longest);
    }

    // Prim's method. A distance carries its index in the low bits, so one minimum finds both.
    Time shortest(Members outside, std::size_t count) const {
        std::array<Time, most_nodes> distance;
        std::fill_n(distance.begin(), count, INT64_MAX);
        Time total = 0;
        for (std::size_t joined = 0; count > 1;) {
            const Time* edges = &edges_[outside[joined] * size_];
            outside[joined] = outside[--count];
            distance[joined] = distance[count];
            Time nearest = INT64_MAX;
            for (std::size_t index = 0; index < count; ++index) {
                distance[index] = std::min(distance[index], edges[outside[index]]);
                nearest = std::min(nearest, distance[index] << 5 | static_cast<Time>(index));
            }
            total += nearest >> 5;
            joined = static_cast<std::size_t>(nearest & 31);
        }
        return total;
    }

private:
    std::size_t size_;
    std::vector<Time> edges_;
};

}  // namespace tsptw
