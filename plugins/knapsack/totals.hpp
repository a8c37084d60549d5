// A spreadsheet's rows of sums, which would be the most profitable items if they were read.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "item_list.hpp"

namespace knapsack {

// What a row says besides its amounts.
enum class Label : std::uint8_t { none, other, average, total };

Label label_in(std::string_view cell);

// For each row, whether to leave it out. One that may be either an item or totals is refused,
// unless `skips_doubtful`.
std::vector<bool> find_totals(const ItemList& items, std::span<const Label> labels,
                              bool skips_doubtful);

}  // namespace knapsack
