// 'p edge VERTICES EDGES', and then a line 'e U V' for each edge, or a matrix of bits.
#include <algorithm>
#include <string>
#include <utility>

#include "layouts.hpp"
#include "tables/words.hpp"

namespace clique {
namespace {

// The lines that a text file and the preamble of a binary one have in common.
class Descriptors {
public:
    Descriptors(const Table& table, GraphBuilder& graph) : table_(table), graph_(graph) {}

    void read_problem(const Cells& cells) {
        if (cells.size() < 3 || !tables::is_among(bt::lower_case(cells[1]), "edge edges col clq"))
            table_.refuse("'p edge VERTICES EDGES'");
        graph_.add_vertices(cells[2]);
    }

    // False if the line is of another kind.
    bool read(const Cells& cells) {
        // Some collections write 'v VERTEX WEIGHT' for each vertex in turn. DIMACS has 'v X Y'.
        const bool is_v = is_letter(cells[0], 'v');
        if (is_v && !has_geometry_ && cells.size() == 3 &&
            bt::parse_integer(cells[1]) == v_weights_ + 1) {
            ++v_weights_;
        } else if (is_v && v_weights_ != 0 && graph_.is_weighted()) {
            table_.refuse("the weight of vertex " + std::to_string(v_weights_ + 1));
        } else if (is_v || is_letter(cells[0], 'd') || is_letter(cells[0], 'x')) {
            if (!is_letter(cells[0], 'x')) has_geometry_ = true;
            return true;
        } else if (!is_letter(cells[0], 'n')) {
            return is_letter(cells[0], 'c');
        }
        if (graph_.is_weighted() && cells.size() != 3)
            table_.refuse("a weight as 'n VERTEX WEIGHT'");
        graph_.weigh(graph_.is_weighted() ? graph_.numbered(cells[1]) : 0, cells.back());
        return true;
    }

private:
    const Table& table_;
    GraphBuilder& graph_;
    std::int64_t v_weights_ = 0;
    bool has_geometry_ = false;
};

}  // namespace

Instance read_dimacs_text(Table& table, GraphBuilder& graph) {
    const Cells& cells = table.cells();
    Descriptors descriptors(table, graph);
    descriptors.read_problem(cells);
    const std::int64_t declared = cells.size() > 3 ? bt::parse_integer(cells[3]).value_or(0) : 0;
    const std::uint64_t declared_at = table.line();
    std::int64_t edges = 0;
    bool warned_of_weights = false;
    while (table.next()) {
        if (!is_letter(cells[0], 'e') || cells.size() < 3 || cells.size() > 4) {
            if (!descriptors.read(cells)) table.refuse("an edge as 'e U V'");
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
    Descriptors descriptors(table, graph);
    bool has_problem = false;
    for (std::string_view preamble = reader.next_bytes(size); !preamble.empty();) {
        const std::string_view line = bt::before(preamble, "\n");
        preamble.remove_prefix(std::min(preamble.size(), line.size() + 1));
        const Cells cells = bt::fields(line);
        if (cells.empty()) continue;
        if (has_problem) {
            descriptors.read(cells);
        } else if (is_letter(cells[0], 'p')) {
            descriptors.read_problem(cells);
            has_problem = true;
        }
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
