// Results as rows: in a table for people, and as CSV.
#pragma once

#include <bt/table.hpp>
#include <span>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/summary.hpp"

namespace bt::cli {

// The headings, then the rows. It has the input and the instance only where there are several.
std::vector<Row> result_table(const Config& config, std::span<const Summary> rows);

// In columns, under the headings of its first row.
std::string table_text(std::vector<Row> table);

// The columns are a promise: add at the end, but never change.
std::string csv_heading(const Config& config);
std::string csv_row(const Config& config, const Summary& row);

}  // namespace bt::cli
