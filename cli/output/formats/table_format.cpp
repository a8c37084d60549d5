#include "cli/output/formats/table_format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

// A spreadsheet would run text that starts like a formula.
std::string csv_text(std::string_view given) {
    const std::string text = host::printable(given);
    const std::size_t start = text.find_first_not_of(' ');
    std::string cell = start != std::string::npos &&
                               std::string_view("=+-@").find(text[start]) != std::string_view::npos
                           ? "\"'"
                           : "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace

std::vector<Row> result_table(const Config& config, std::span<const Summary> rows) {
    const bool has_instances =
        std::ranges::any_of(rows, [](const Summary& row) { return row.instance > 1; });
    // The column `strategy` shows a swept strategy already.
    const auto has_column = [](const SweptValue& value) {
        return value.key != "strategy" && value.key != "strategy.name";
    };
    std::vector<Row> table;
    const auto add = [&](const std::string& input, const Combination& sweep,
                         std::string SweptValue::* part, const Row& cells) {
        Row& row = table.emplace_back();
        if (config.has_input_list) row.push_back(input);
        for (const SweptValue& value : sweep) {
            if (has_column(value)) row.push_back(value.*part);
        }
        row.insert(row.end(), cells.begin() + (has_instances ? 0 : 1), cells.end());
    };
    Row headings = summary_headings(config.goal);
    if (std::ranges::any_of(rows, [&](const Summary& row) {
            return enumerates(row.goal) != enumerates(config.goal);
        }))
        std::ranges::replace(headings, std::string(enumerates(config.goal) ? "count" : "value"),
                             "value or count");
    add("input", config.sweep, &SweptValue::key, headings);
    for (const Summary& row : rows)
        add(input_name(row.input), row.sweep, &SweptValue::text, row.cells());
    return table;
}

std::string table_text(std::vector<Row> table) {
    unsigned to_the_left = 0;
    for (std::size_t column = 0; column < std::min<std::size_t>(table.front().size(), 32);
         ++column) {
        const std::string& heading = table.front()[column];
        if (heading == "input" || heading == "strategy" || heading == "status")
            to_the_left |= 1U << column;
    }
    for (Row& row : table) {
        for (std::string& cell : row) cell = host::printable(cell);
    }
    return columns(table, to_the_left);
}

std::string csv_heading(const Config& config) {
    std::string text =
        "problem,input,instance,strategy,status,stopped_by,objective,bound,count,seconds_to_best,"
        "seconds,nodes,peak_memory_bytes";
    for (const SweptValue& value : config.sweep) text += ',' + csv_text("sweep." + value.key);
    return text + '\n';
}

std::string csv_row(const Config& config, const Summary& row) {
    const auto digits = [](const auto& number) { return number ? number->text() : ""; };
    std::string text = fmt::format(
        "{},{},{},{},{},{},{},{},{},{},{:.6f},{},{}", csv_text(config.plugin->name()),
        csv_text(row.input), row.instance, csv_text(row.strategy), name_of(row.status),
        name_of(row.stopped_by), digits(row.objective), digits(row.bound), digits(row.count),
        row.has_solution ? fmt::format("{:.6f}", row.time_to_best.count()) : "", row.time.count(),
        row.statistics.nodes, row.memory);
    for (const SweptValue& value : row.sweep)
        text += ',' + value.literal().value_or(csv_text(value.text));
    return text + '\n';
}

}  // namespace bt::cli
