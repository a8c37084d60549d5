// A spreadsheet's rows of sums, which would be the most profitable items if they were read.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "entry.hpp"

namespace knapsack {

// Such as "Grand Total" or "Summe".
bool speaks_of_total(std::string_view cell);
bool names_average(std::string_view cell);

// For each entry, whether to leave it out. A row that may be either an item or totals is refused,
// unless `skips_doubtful`.
std::vector<bool> find_totals(std::span<const Entry> entries, bool skips_doubtful);

}  // namespace knapsack
