// The layouts of Dumas and of Solomon: a line for each node, with its place and its window.
#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

#include "instance.hpp"
#include "options.hpp"

namespace tsptw {

enum class Column : std::uint8_t { id, x, y, demand, earliest, latest, service };

// What the lines above the nodes say.
struct Heading {
    std::vector<Column> columns;  // empty unless a line names them
    bool has_dumas_title = false;
    bool has_fleet = false;  // Solomon's lines about the vehicles

    // False if the words are none that these layouts have.
    bool read(std::string_view line);

    // Whether the line is a node, even if its first cell is no number.
    bool is_node(std::string_view line) const;
};

// From the reader's next line, which is the depot's.
Instance read_coordinates(bt::Reader& reader, Heading heading, const Options& options);

}  // namespace tsptw
