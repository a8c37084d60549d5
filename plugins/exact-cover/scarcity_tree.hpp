// Finds the first of the items with the fewest options without reading every item.
//
// An item's rank is its length and then its number. Each leaf of this tournament tree holds a rank
// that is at most that of any of its 64 items. So a rank that rises needs no work, and a leaf is
// corrected only when it wins, which costs no more than the change that made it too low.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "matrix.hpp"

namespace exact_cover {

class ScarcityTree {
public:
    ScarcityTree() = default;
    explicit ScarcityTree(std::span<const Index> lengths)
        : nodes_(2 * std::bit_ceil((lengths.size() + 63) / 64), UINT64_MAX) {
        for (Index item = 0; item < lengths.size(); ++item) lower(item, lengths[item]);
    }

    // For each item whose length has fallen.
    void lower(Index item, Index length) {
        const std::uint64_t rank = rank_of(item, length);
        for (std::size_t node = leaf_of(item); node != 0 && rank < nodes_[node]; node /= 2)
            nodes_[node] = rank;
    }

    Index scarcest(std::span<const Index> lengths) {
        while (true) {
            const auto winner = static_cast<Index>(nodes_[1]);
            if (nodes_[1] == rank_of(winner, lengths[winner])) return winner;
            std::uint64_t least = UINT64_MAX;
            const Index first = winner / 64 * 64;
            const auto end = static_cast<Index>(std::min<std::size_t>(first + 64, lengths.size()));
            for (Index item = first; item < end; ++item)
                least = std::min(least, rank_of(item, lengths[item]));
            std::size_t node = leaf_of(winner);
            for (nodes_[node] = least; node != 1; node /= 2)
                nodes_[node / 2] = std::min(nodes_[node], nodes_[node ^ 1]);
        }
    }

    std::size_t heap_bytes() const { return nodes_.capacity() * sizeof(std::uint64_t); }

private:
    static std::uint64_t rank_of(Index item, Index length) {
        return std::uint64_t{length} << 32 | item;
    }
    std::size_t leaf_of(Index item) const { return nodes_.size() / 2 + item / 64; }

    std::vector<std::uint64_t> nodes_;  // the root is 1, and the children of n are 2n and 2n + 1
};

}  // namespace exact_cover
