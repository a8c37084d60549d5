// Items as a spreadsheet saves them: a header, then a row for each.
#pragma once

#include "item_list.hpp"
#include "tables/table.hpp"

namespace knapsack {

// Whether they name a profit and a weight, or could be other words for params.columns.
bool is_csv_header(const bt::Row& headings, const Options& options);

// The table is at the header.
Instance read_csv(tables::Table& table, const bt::Row& headings, const Options& options);

}  // namespace knapsack
