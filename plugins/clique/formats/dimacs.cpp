#include <algorithm>
#include <string>
#include <utility>

#include "layouts.hpp"

namespace clique {
namespace {

// The lines that a text file and the preamble of a binary one have in common.
class Descriptors {
public:
    Descriptors(const Lines& lines, GraphBuilder& graph) : lines_(lines), graph_(graph) {}

    void read_problem(const Fields& fields) {
        if (fields.size() < 3) lines_.refuse("'p edge VERTICES EDGES'");
        const std::string format = bt::lower_case(fields[1]);
        if (format != "edge" && format != "edges" && format != "col" && format != "clq")
            lines_.fail("this is a DIMACS " + bt::quote(fields[1]) +
                        " file; expected 'p edge VERTICES EDGES'");
        graph_.add_vertices(fields[2]);
    }

    // False if the line is of another kind.
    bool read(const Fields& fields) {
        if (is_letter(fields[0], 'n')) {
            if (graph_.is_weighted() && fields.size() != 3)
                lines_.refuse("a weight as 'n VERTEX WEIGHT'");
            graph_.weigh(graph_.is_weighted() ? graph_.numbered(fields[1]) : 0, fields.back(),
                         lines_.number());
            return true;
        }
        if (is_letter(fields[0], 'v') && !has_dimension_ && fields.size() == 3 &&
            bt::parse_integer(fields[1]) == std::ssize(numbered_values_) + 1) {
            numbered_values_.emplace_back(fields[2], lines_.number());
            return true;
        }
        if (!is_dimacs_geometry(fields[0])) return false;
        has_dimension_ |= is_letter(fields[0], 'd');
        has_geometry_ = true;
        return true;
    }

    // Some collections write 'v VERTEX WEIGHT', where DIMACS has 'v X Y'.
    void finish() {
        if (!has_geometry_ && !graph_.has_weights() && !numbered_values_.empty() &&
            numbered_values_.size() == graph_.size()) {
            if (graph_.is_weighted()) bt::Reader::note("the v lines are read as 'v VERTEX WEIGHT'");
            Vertex vertex = 0;
            for (const auto& [weight, line] : numbered_values_)
                graph_.weigh(vertex++, weight, line);
        } else if (has_geometry_ || !numbered_values_.empty()) {
            bt::Reader::note("the d, v and x lines tell how the graph was made, and are ignored");
        }
    }

private:
    const Lines& lines_;
    GraphBuilder& graph_;
    std::vector<std::pair<std::string, std::uint64_t>> numbered_values_;  // with their lines
    bool has_dimension_ = false;
    bool has_geometry_ = false;
};

}  // namespace

Instance read_dimacs_text(Lines& lines, GraphBuilder& graph) {
    const Fields& fields = lines.fields();
    Descriptors descriptors(lines, graph);
    descriptors.read_problem(fields);
    const std::int64_t declared = fields.size() > 3 ? bt::parse_integer(fields[3]).value_or(0) : 0;
    const std::uint64_t declared_at = lines.number();
    std::int64_t edges = 0;
    bool warned_of_weights = false;
    while (lines.next()) {
        if (!is_letter(fields[0], 'e') || fields.size() < 3 || fields.size() > 4) {
            if (!descriptors.read(fields)) lines.refuse("an edge as 'e U V'");
            continue;
        }
        if (fields.size() == 4 && !std::exchange(warned_of_weights, true))
            lines.warn("the edges' weights are ignored");
        const Vertex a = graph.numbered(fields[1]);
        graph.connect(a, graph.numbered(fields[2]));
        ++edges;
    }
    descriptors.finish();
    graph.compare_edge_counts(declared_at, declared, edges);
    return graph.finish("DIMACS text");
}

// A length, that much text with the problem line in it, then the lower triangle, high bit first.
Instance read_dimacs_binary(Lines& lines, GraphBuilder& graph) {
    bt::Reader& reader = lines.reader();
    const auto size = static_cast<std::size_t>(
        lines.integer(lines.fields()[0], "the length of a binary DIMACS preamble", 0, 1 << 20));
    Descriptors descriptors(lines, graph);
    bool has_problem = false;
    for (std::string_view preamble = reader.next_bytes(size); !preamble.empty();) {
        const std::string_view line = bt::before(preamble, "\n");
        preamble.remove_prefix(std::min(preamble.size(), line.size() + 1));
        const Fields fields = bt::fields(line);
        if (fields.empty()) continue;
        if (has_problem) {
            descriptors.read(fields);
        } else if (is_letter(fields[0], 'p')) {
            descriptors.read_problem(fields);
            has_problem = true;
        }
    }
    if (!has_problem)
        lines.fail("a lone number starts a binary DIMACS file, but the " + std::to_string(size) +
                   " bytes after it hold no 'p edge' line");
    descriptors.finish();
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
