#include "layouts.hpp"

#include <string>

#include "coordinates.hpp"
#include "scaling.hpp"

namespace tsptw {
namespace {

// A row may be wrapped over lines, but it ends where a line does. So a lost or extra number is
// found near its place, and never shifts the rest.
void read_times(tables::Table& table, tables::NumberReader& numbers, std::size_t count,
                const std::string& what, std::vector<Number>& times) {
    const std::size_t start = times.size();
    const std::string expected = what + " needs " + std::to_string(count) + " numbers";
    while (times.size() < start + count) {
        if (!table.next()) table.fail("the file ends here, but " + expected);
        if (times.size() + 1 == start + count) table.join_decimal_comma();
        for (const std::string_view cell : table.cells())
            times.push_back(numbers.read(cell, "a time", table.line()));
    }
    if (times.size() > start + count)
        bt::Reader::fail_at(times[start].line,
                            expected + ", but has " + std::to_string(times.size() - start) +
                                " by the end of line " + std::to_string(table.line()));
}

Instance read_matrix(tables::Table& table, const Options& options) {
    const auto size = static_cast<std::size_t>(
        table.integer(table.cells()[0], "the number of nodes", 1, most_nodes));
    if (options.rounding != "auto")
        bt::Reader::warn_at(0, "params.rounding is for coordinates, and this is a matrix");
    tables::NumberReader numbers(options.decimal_mark);
    std::vector<Number> times;
    for (std::size_t node = 0; node < size; ++node)
        read_times(table, numbers, size, "node " + std::to_string(node) + "'s row of travel times",
                   times);
    for (std::size_t node = 0; node < size; ++node)
        read_times(table, numbers, 2, "node " + std::to_string(node) + "'s window", times);
    numbers.settle(times);
    Instance instance = scaled(size, times);
    bt::Reader::note(
        "read as a row of travel times from each node, then 'earliest latest' for each; the tour "
        "leaves node 0 when it opens");
    return instance;
}

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, const Options& options) {
    tables::Table table(reader, {.has_decimal_commas = true});
    const tables::Cells& cells = table.cells();
    Heading heading;
    const auto role_of_row = [&] {
        if (cells.empty()) return tables::Role::title;
        if (cells[0].starts_with("EDGE_WEIGHT_TYPE"))
            table.fail(
                "this is a TSPLIB file, which has no time windows; give the number of nodes, a "
                "matrix of times and the windows, or a table headed 'x y ready due'");
        return heading.read(table);
    };
    if (!table.skip_titles("expected the number of nodes, or a line of coordinates for each",
                           role_of_row))
        return std::nullopt;
    const bool is_node = cells.size() >= (heading.columns.empty() ? 7 : 2);
    if (is_node && options.layout != "matrix") return read_coordinates(table, heading, options);
    if (options.layout == "dumas" || options.layout == "solomon")
        table.refuse("a node as 'number x y demand ready due service'");
    if (cells.size() != 1)
        table.refuse(
            "the number of nodes on a line of its own, or a node as 'number x y demand ready due "
            "service'");
    return read_matrix(table, options);
}

}  // namespace tsptw
