#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "item_list.hpp"

namespace knapsack {

// The next instance, in whichever layout its first lines show.
std::optional<Instance> read_layout(bt::Reader& reader, const Options& options);

}  // namespace knapsack
