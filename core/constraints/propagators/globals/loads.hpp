// What bin packing and global cardinality share, where they are too large to decompose.
#pragma once

#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

using LoadItem = BinPacking::Item;  // its weight is above 0

struct Load {
    Value bin;
    View weight;
};

// Each load is the weight of the items in its bin. No bin has two loads, and all the items together
// weigh at most `largest_value`.
void add_loads(Builder& builder, const std::vector<LoadItem>& items, std::vector<Load> loads);

}  // namespace bt::cp
