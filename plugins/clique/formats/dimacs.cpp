// 'p edge VERTICES EDGES', and then a line 'e U V' for each edge, or a matrix of bits.
#include <algorithm>
#include <string>
#include <utility>

#include "layouts.hpp"
#include "tables/words.hpp"

namespace clique {
namespace {

// Any line but an edge. The preamble of a binary file has them too.
void read_descriptor(const Cells& cells, const Table& table, GraphBuilder& graph) {
    if (is_letter(cells[0], 'p')) {
        if (graph.size() != 0 || cells.size() < 3 ||
            !tables::is_among(bt::lower_case(cells[1]), "edge edges col clq"))
            table.refuse("one line 'p edge VERTICES EDGES'");
        graph.add_vertices(cells[2]);
    } else if (is_letter(cells[0], 'n')) {
        if (graph.is_weighted() && cells.size() != 3) table.refuse("a weight as 'n VERTEX WEIGHT'");
        graph.weigh(graph.is_weighted() ? graph.numbered(cells[1]) : 0, cells.back());
    } else if (!tables::is_among(bt::lower_case(cells[0]), "c d v x")) {
        table.refuse("an edge as 'e U V'");
    }
}

}  // namespace

Instance read_dimacs_text(Table& table, GraphBuilder& graph) {
    const Cells& cells = table.cells();
    read_descriptor(cells, table, graph);
    const std::int64_t declared = cells.size() > 3 ? bt::parse_integer(cells[3]).value_or(0) : 0;
    const std::uint64_t declared_at = table.line();
    std::int64_t edges = 0;
    bool warned_of_weights = false;
    // Some collections give weights as 'v VERTEX WEIGHT'. In DIMACS, coordinates follow a line 'd'.
    bool v_could_weigh = graph.options().is_weighted != false;
    while (table.next()) {
        if (!is_letter(cells[0], 'e') || cells.size() < 3 || cells.size() > 4) {
            if (v_could_weigh && is_letter(cells[0], 'v') && cells.size() == 3 && cells[1] == "1")
                table.fail("write a weight as 'n VERTEX WEIGHT', or set params.weighted=false");
            v_could_weigh &= !is_letter(cells[0], 'd') && !is_letter(cells[0], 'v');
            read_descriptor(cells, table, graph);
            continue;
        }
        if (cells.size() == 4 && !std::exchange(warned_of_weights, true))
            table.warn("the edges' weights are ignored");
        const Vertex a = graph.numbered(cells[1]);
        graph.connect(a, graph.numbered(cells[2]));
        ++edges;
    }
    graph.compare_edge_counts(declared_at, declared, edges);
    return graph.finish("DIMACS text");
}

// A length, that much text with the problem line in it, then the lower triangle, high bit first.
Instance read_dimacs_binary(Table& table, GraphBuilder& graph) {
    bt::Reader& reader = table.reader();
    const auto size = static_cast<std::size_t>(
        table.integer(table.cells()[0], "the length of a binary DIMACS preamble", 0, 1 << 20));
    bool has_problem = false;
    for (std::string_view preamble = reader.next_bytes(size); !preamble.empty();) {
        const std::string_view line = bt::before(preamble, "\n");
        preamble.remove_prefix(std::min(preamble.size(), line.size() + 1));
        const Cells cells = bt::fields(line);
        if (cells.empty()) continue;
        has_problem |= is_letter(cells[0], 'p');
        if (is_letter(cells[0], 'p') || is_letter(cells[0], 'n'))
            read_descriptor(cells, table, graph);
    }
    if (!has_problem)
        table.fail("a lone number starts a binary DIMACS file, but the " + std::to_string(size) +
                   " bytes after it hold no 'p edge' line");
    for (Vertex row = 0; row < graph.size(); ++row) {
        const std::string_view bytes = reader.next_bytes(row / 8 + 1);
        if (bytes.size() <= row / 8)
            bt::Reader::fail_at(
                0, "the binary matrix is cut short at vertex " + std::to_string(row + 1));
        for (Vertex column = 0; column < row; ++column) {
            if ((bytes[column / 8] >> (7 - column % 8) & 1) != 0) graph.connect(row, column);
        }
    }
    if (!reader.next_bytes(1).empty())
        bt::Reader::fail_at(0, "bytes follow the binary matrix; were its line endings converted?");
    return graph.finish("DIMACS binary");
}

}  // namespace clique
