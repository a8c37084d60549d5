// Items as a spreadsheet saves them: a header, then a row for each.
#pragma once

#include <bt/reader.hpp>
#include <cstddef>
#include <optional>
#include <string_view>

#include "instance.hpp"

namespace knapsack {

struct CsvHeader {
    char separator;
    std::size_t columns;
    std::size_t profit, weight;
    std::optional<std::size_t> name;
};

// Nothing unless the line names both a profit and a weight.
std::optional<CsvHeader> csv_header(bt::Reader& reader, std::string_view line);

Instance read_csv(bt::Reader& reader, const CsvHeader& header, bt::Decimal capacity);

}  // namespace knapsack
