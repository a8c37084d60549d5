// Items as a spreadsheet saves them: a header, then a row for each.
#pragma once

#include <bt/reader.hpp>
#include <bt/table.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "columns.hpp"
#include "instance.hpp"
#include "options.hpp"

namespace knapsack {

struct CsvHeader {
    char separator;
    bt::Row headings;
    std::vector<Column> columns;  // for each heading
};

// The line, joined with those below it if a quoted cell goes on there, as a wrapped heading does.
std::string with_wrapped_cells(bt::Reader& reader, std::string_view line);

// Nothing unless the line names both a profit and a weight, or params.columns fits its words.
std::optional<CsvHeader> csv_header(bt::Reader& reader, std::string_view line,
                                    const Options& options);

Instance read_csv(bt::Reader& reader, const CsvHeader& header, const Options& options);

}  // namespace knapsack
