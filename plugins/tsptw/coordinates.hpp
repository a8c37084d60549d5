// The layouts of Dumas and of Solomon: a line for each node, with its place and its window.
#pragma once

#include <cstdint>
#include <vector>

#include "layouts.hpp"
#include "tables/table.hpp"

namespace tsptw {

enum class Column : std::uint8_t { id, x, y, demand, earliest, latest, service, name };

// What the lines above the nodes say.
struct Heading {
    std::vector<Column> columns;  // empty unless a line names them
    bool has_dumas_title = false;
    bool has_fleet = false;  // Solomon's lines about the vehicles

    tables::Role read(tables::Table& table);
};

// The table is at the depot's row.
Instance read_coordinates(tables::Table& table, const Heading& heading, const Options& options);

}  // namespace tsptw
