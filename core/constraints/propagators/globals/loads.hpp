// What bin packing, global cardinality and inverse share.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// A Boolean for each item in each bin lets a search learn the most. With the sums that it is in,
// each takes about five times the memory that the builder reckons with.
inline bool may_decompose_by_bins(const Builder& builder, std::size_t items, std::size_t bins) {
    return builder.may_decompose(5 * items * bins);
}

// A propagator is not told what woke it. So that it need not look at a whole long list, there is
// one for each block of the list.
struct Block {
    static constexpr std::uint32_t most_items = 16;
    std::uint32_t first, end;
};

inline std::vector<Block> blocks_of(std::size_t items) {
    std::vector<Block> blocks;
    for (std::uint32_t first = 0; first < items; first += Block::most_items)
        blocks.push_back(
            {first, std::min(first + Block::most_items, static_cast<std::uint32_t>(items))});
    return blocks;
}

using LoadItem = BinPacking::Item;  // its weight is above 0

struct Load {
    Value bin;
    View weight;
};

// Each load is the weight of the items in its bin. No bin has two loads, and all the items together
// weigh at most `largest_value`.
void add_loads(Builder& builder, const std::vector<LoadItem>& items, std::vector<Load> loads);

// Fails unless the variables can take values that give each bin a count within its bounds. The
// counts are in the order of their bins. It prunes nothing, so others must enforce the constraint.
void add_cardinality_flow(Builder& builder, std::span<const View> variables,
                          std::span<const Load> counts, bool is_decomposed);

}  // namespace bt::cp
