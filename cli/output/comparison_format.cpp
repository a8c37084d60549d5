#include "cli/output/comparison_format.hpp"

#include <fmt/format.h>

#include <bt/table.hpp>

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

std::string comparison_table(const Config& config, std::span<const Summary> rows) {
    std::vector<Row> table{summary_headings(config.goal)};
    for (const Summary& row : rows) table.push_back(row.cells());
    if (!rows.empty() && rows.back().instance > 1) return columns(table, 0b110);
    for (Row& row : table) row.erase(row.begin());
    return columns(table, 0b11);
}

std::string comparison_csv(const Config& config, std::span<const Summary> rows) {
    std::string text =
        "problem,input,instance,strategy,status,stopped_by,objective,bound,count,seconds_to_best,"
        "seconds,nodes,peak_memory_bytes\n";
    const std::string source =
        csv_text(config.plugin->name()) + ',' + csv_text(config.input.value_or("").string());
    const auto digits = [](const auto& number) { return number ? number->text() : ""; };
    for (const Summary& row : rows) {
        text +=
            fmt::format("{},{},{},{},{},{},{},{},{},{:.6f},{},{}\n", source, row.instance,
                        csv_text(row.strategy), name_of(row.status), name_of(row.stopped_by),
                        digits(row.objective), digits(row.bound), digits(row.count),
                        row.time_to_best ? fmt::format("{:.6f}", row.time_to_best->count()) : "",
                        row.time.count(), row.nodes, row.memory);
    }
    return text;
}

}  // namespace bt::cli
