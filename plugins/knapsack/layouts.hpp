#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "instance.hpp"

namespace knapsack {

// The next instance, in whichever layout its first lines show. `capacity` is params.capacity.
std::optional<Instance> read_layout(bt::Reader& reader, std::optional<bt::Decimal> capacity);

}  // namespace knapsack
