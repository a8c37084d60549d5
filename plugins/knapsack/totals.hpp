// A spreadsheet's rows of sums, which would be the most profitable items if they were read.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "entry.hpp"

namespace knapsack {

// Such as "Grand Total" or "Summe".
bool speaks_of_total(std::string_view cell);

// For each entry, whether to leave it out. It warns of those, and of any that is kept in doubt.
// `has_labels` is whether the rows hold anything but their numbers.
std::vector<bool> find_totals(std::span<const Entry> entries, bool has_labels);

}  // namespace knapsack
