#include "csv.hpp"

#include <algorithm>
#include <bt/table.hpp>
#include <string>

#include "unscaled_instance.hpp"

namespace knapsack {
namespace {

// "Weight (kg)" and "weights" both name the weight.
std::string heading_of(std::string_view cell) {
    std::string word = bt::lower_case(bt::trimmed(cell.substr(0, cell.find_first_of("(["))));
    if (word.ends_with('s')) word.pop_back();
    return word;
}

// Spreadsheets in much of the world write 1,5 for 1.5. But 1,500 could be either that or 1500.
std::string with_decimal_point(const bt::Reader& reader, std::string cell) {
    const std::size_t comma = cell.find(',');
    if (comma == std::string::npos) return cell;
    if (cell.size() - comma == 4 && !cell.starts_with("0,")) {
        reader.fail(
            bt::quote(cell) +
            " is ambiguous: its comma may mark thousands or decimals; write it with no comma");
    }
    if (cell.find_first_of(".,", comma + 1) == std::string::npos &&
        cell.find('.') == std::string::npos)
        cell[comma] = '.';
    return cell;
}

}  // namespace

std::optional<CsvHeader> csv_header(bt::Reader& reader, std::string_view line) {
    if (std::ranges::count(line, '"') % 2 != 0 ||
        bt::lower_case(line).find("weight") == std::string::npos)
        return std::nullopt;
    for (const char separator : {',', ';', '\t', '|'}) {
        const bt::Row cells = bt::read_row(reader, line, separator);
        const auto column = [&](std::string_view name, std::string_view other_name) {
            std::optional<std::size_t> found;
            for (std::size_t index = 0; index < cells.size(); ++index) {
                const std::string heading = heading_of(cells[index]);
                if (heading != name && heading != other_name) continue;
                if (found)
                    reader.fail("the header is ambiguous: it has both " + bt::quote(cells[*found]) +
                                " and " + bt::quote(cells[index]) + "; rename one");
                found = index;
            }
            return found;
        };
        const auto profit = column("profit", "value");
        const auto weight = column("weight", "weight");
        if (profit && weight)
            return CsvHeader{separator, cells.size(), *profit, *weight, column("name", "name")};
    }
    return std::nullopt;
}

Instance read_csv(bt::Reader& reader, const CsvHeader& header, bt::Decimal capacity) {
    UnscaledInstance unscaled(reader);
    std::vector<std::string> names;
    while (const auto line = reader.next_line()) {
        bt::Row cells = bt::read_row(reader, *line, header.separator);
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (cells.empty() || (cells.size() == 1 && cells.front().starts_with('#'))) continue;
        if (cells.size() > header.columns) {
            reader.fail("this row has " + std::to_string(cells.size()) +
                        " cells and the header has " + std::to_string(header.columns) +
                        "; put quotes around a cell that holds the separator");
        }
        cells.resize(header.columns);
        unscaled.add(with_decimal_point(reader, cells[header.profit]),
                     with_decimal_point(reader, cells[header.weight]));
        if (header.name) names.push_back(std::move(cells[*header.name]));
        if (header.name && bt::lower_case(names.back()) == "total")
            reader.warn("the row named 'total' is read as an item; remove it if it is a sum");
    }
    Instance instance = unscaled.finish(capacity);
    instance.names = std::move(names);
    return instance;
}

}  // namespace knapsack
