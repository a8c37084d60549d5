// 'VERTICES EDGES [FORMAT [WEIGHTS]]', and then a line for each vertex that lists its neighbours.
#include <algorithm>
#include <span>

#include "layouts.hpp"

namespace clique {
namespace {

// Where things are on a vertex's line.
struct ListFormat {
    std::size_t sizes = 0;    // first, and of no use here
    std::size_t weights = 0;  // of the vertex
    std::size_t stride = 1;   // 2 if each neighbour has the weight of its edge after it

    std::size_t first_neighbour() const { return sizes + weights; }
    bool fits(const Cells& line) const {
        return line.size() >= first_neighbour() && (line.size() - first_neighbour()) % stride == 0;
    }
};

std::optional<ListFormat> format_in(const Cells& header) {
    if (header.size() < 2 || header.size() > 4) return std::nullopt;
    const std::int64_t code = header.size() > 2 ? bt::parse_integer(header[2]).value_or(-1) : 0;
    const std::int64_t weights = header.size() > 3 ? bt::parse_integer(header[3]).value_or(-1) : 1;
    if (code < 0 || code > 111 || code % 10 > 1 || code / 10 % 10 > 1 || weights < 0 ||
        weights > 1000)
        return std::nullopt;
    return ListFormat{static_cast<std::size_t>(code / 100),
                      static_cast<std::size_t>(code / 10 % 10 * std::max<std::int64_t>(weights, 1)),
                      static_cast<std::size_t>(code % 10 + 1)};
}

struct List {
    std::size_t start = 0, end = 0;  // among the neighbours of all vertices
    std::uint64_t line = 0;          // 0 if it is blank
};

// Returns the number of edges.
std::int64_t connect_lists(const std::vector<List>& lists, const std::vector<Vertex>& neighbours,
                           GraphBuilder& graph) {
    Symmetry symmetry(graph.size());
    std::int64_t edges = 0;
    for (Vertex vertex = 0; vertex < lists.size(); ++vertex) {
        throw_if_stopped_at(vertex);
        for (std::size_t at = lists[vertex].start; at < lists[vertex].end; ++at) {
            symmetry.add_arc(vertex, neighbours[at]);
            if (neighbours[at] > vertex) continue;
            graph.connect(vertex, neighbours[at]);
            ++edges;
        }
    }
    for (Vertex vertex = 0; vertex < lists.size(); ++vertex) {
        if (lists[vertex].line == 0 || symmetry.holds_at(vertex)) continue;
        bt::Reader::fail_at(lists[vertex].line,
                            "read as METIS, vertex " + std::to_string(vertex + 1) +
                                " must list just the vertices that list it, once each; mend the "
                                "file, or set params.layout");
    }
    return edges;
}

}  // namespace

bool could_be_metis(const tables::Sample& sample) {
    const Cells& header = sample.rows.front().cells;
    const std::span rows = std::span(sample.rows).subspan(1);
    const std::optional<ListFormat> format = format_in(header);
    const std::int64_t size = bt::parse_integer(header[0]).value_or(0);
    if (!format || rows.empty() || size < std::ssize(rows) || size > most_vertices) return false;
    std::int64_t arcs = 0;
    bool is_regular = true;
    for (const tables::Row& row : rows) {
        if (!format->fits(row.cells)) return false;
        is_regular &= row.cells.size() == rows[0].cells.size();
        for (auto at = format->first_neighbour(); at < row.cells.size(); at += format->stride) {
            if (bt::parse_integer(row.cells[at]) < 1 || bt::parse_integer(row.cells[at]) > size)
                return false;
            ++arcs;
        }
    }
    // The start of a list of edges looks like that of a regular graph, so then the count must fit.
    if (!sample.is_whole && !is_regular) return true;
    if (!sample.is_whole) arcs = arcs / std::ssize(rows) * size;
    return bt::parse_integer(header[1]) == arcs ||
           (arcs % 2 == 0 && bt::parse_integer(header[1]) == arcs / 2);
}

Instance read_metis(Table& table, GraphBuilder& graph) {
    const Cells& cells = table.cells();
    const std::optional<ListFormat> format = format_in(cells);
    if (!format) table.refuse("a METIS header, 'VERTICES EDGES' and perhaps a format such as 10");
    graph.add_vertices(cells[0]);
    const std::int64_t declared = table.integer(cells[1], "the number of edges", 0, 2 * most_edges);
    const std::uint64_t declared_at = table.line();
    if (format->stride == 2) table.warn("the edges' weights are ignored");
    if (format->sizes != 0) table.warn("the vertices' sizes are ignored");
    if (format->weights > 1 && graph.is_weighted())
        table.fail(
            "each vertex has several weights, and a clique is weighed by one; keep one in the "
            "file, or set params.weighted=false");
    std::vector<List> lists;
    std::vector<Vertex> neighbours;
    std::size_t written = 0;  // the lists that are not blank
    for (std::size_t blanks = 0; table.next_line();) {
        blanks += cells.empty() && !table.row().has_comment ? 1U : 0U;
        if (cells.empty()) continue;
        if (written == graph.size() || !format->fits(cells))
            table.refuse("a list for each of " + std::to_string(graph.size()) +
                         " vertices, in the format of the METIS header");
        // With weights no line is blank, so the order is the vertex.
        if (format->weights != 0) graph.weigh(static_cast<Vertex>(written), cells[format->sizes]);
        const std::size_t start = neighbours.size();
        for (std::size_t at = format->first_neighbour(); at < cells.size(); at += format->stride)
            neighbours.push_back(graph.numbered(cells[at]));
        if (std::ssize(neighbours) > 2 * most_edges)
            table.fail("there are more than 100,000,000 edges");
        lists.resize(written++ + blanks);
        lists.push_back({start, neighbours.size(), table.line()});
    }
    // A blank line is a vertex with no neighbours, unless every vertex has a line without them.
    if (written == graph.size()) {
        std::erase_if(lists, [](const List& list) { return list.line == 0; });
    } else if (format->first_neighbour() != 0 || lists.size() > graph.size()) {
        table.fail("the METIS header says " + std::to_string(graph.size()) +
                   " vertices, but there are " + std::to_string(written) +
                   " lists; each vertex needs one line, blank if it has no neighbours");
    }
    const std::int64_t edges = connect_lists(lists, neighbours, graph);
    neighbours = std::vector<Vertex>();  // building the network needs the memory
    graph.compare_edge_counts(declared_at, declared, edges);
    return graph.finish("METIS");
}

}  // namespace clique
