// An edge 'U V' on each line, with any whole numbers as labels.
#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <unordered_map>

#include "layouts.hpp"

namespace clique {
namespace {

class EdgeList {
public:
    // Reads from the current row to the end.
    EdgeList(Table& table, GraphBuilder& graph) : graph_(graph) {
        const Cells& cells = table.cells();
        const std::size_t width = cells.size();
        if (width == 3 || width == 4)
            table.warn("each line is read as 'U V WEIGHT', and only U and V are used");
        for (; !cells.empty(); table.next()) {
            if (cells.size() != width || width < 2 || width > 4)
                table.refuse(width == 3 ? "an edge as 'U V WEIGHT'" : "an edge as 'U V'",
                             "if this is no list of edges, set params.layout");
            if (width > 2 && graph.options().layout == "auto" && tables::real_in(cells[2]) == 0)
                table.fail(
                    "a weight of 0 could mean an edge or none; remove such lines, or set "
                    "params.layout to read each line as an edge");
            const std::array ends{graph.label_in(cells[0]), graph.label_in(cells[1])};
            if (++size_ == 1) first_edge_ = ends;
            if (size_ > 1) greatest_later_ = std::max({greatest_later_, ends[0], ends[1]});
            const Vertex first = vertex_of(ends[0]);
            graph.connect(first, vertex_of(ends[1]));
        }
    }

    std::int64_t size() const { return size_; }

    // A list may give each edge in both directions.
    bool could_start_with_counts() const {
        const auto could_count = [&](std::int64_t vertices, std::int64_t edges) {
            return greatest_later_ <= vertices &&
                   (size_ - 1 == edges || size_ - 1 - edges == edges);
        };
        const auto [first, second] = first_edge_;
        return size_ > 1 && (could_count(first, second) || could_count(second, first));
    }

    // Those of `count` that are in no edge, if the labels show which they are.
    void add_lone_vertices(std::int64_t count) {
        const std::int64_t first = !table_.empty() && table_[0] != none ? 0 : 1;
        const std::int64_t greatest = std::max({greatest_later_, first_edge_[0], first_edge_[1]});
        if (count > most_vertices || greatest >= first + count) return;
        for (std::int64_t label = first; label < first + count; ++label)
            throw_if_stopped_at(vertex_of(label));
    }

private:
    static constexpr Vertex none = UINT32_MAX;

    // Vertices are numbered as they first appear.
    Vertex vertex_of(std::int64_t label) {
        const auto at = static_cast<std::size_t>(label);
        if (at >= table_.size() && at < 65536 + 16 * graph_.size())
            grow_table(std::bit_ceil(at + 1));
        Vertex& vertex =
            at < table_.size() ? table_[at] : scattered_.try_emplace(at, none).first->second;
        if (vertex == none) vertex = graph_.add_vertex(label);
        return vertex;
    }

    void grow_table(std::size_t size) {
        table_.resize(size, none);
        std::erase_if(scattered_, [&](const auto& entry) {
            if (entry.first < size) table_[entry.first] = entry.second;
            return entry.first < size;
        });
    }

    GraphBuilder& graph_;
    std::vector<Vertex> table_;  // by label, as far as the vertices so far justify its size
    std::unordered_map<std::size_t, Vertex> scattered_;  // the labels past the table
    std::array<std::int64_t, 2> first_edge_{};
    std::int64_t size_ = 0;
    std::int64_t greatest_later_ = 0;  // label, after the first edge
};

}  // namespace

void refuse_edge_or_counts(std::uint64_t line) {
    bt::Reader::fail_at(line,
                        "this line is ambiguous: it could be an edge, or the numbers of vertices "
                        "and edges; set params.layout to edges, counted-edges or metis");
}

Instance read_edges(Table& table, GraphBuilder& graph) {
    const std::uint64_t first_line = table.line();
    const bool is_guess = graph.options().layout == "auto" && table.cells().size() == 2;
    if (EdgeList(table, graph).could_start_with_counts() && is_guess)
        refuse_edge_or_counts(first_line);
    return graph.finish("a list of edges, from its first line of numbers");
}

// 'VERTICES EDGES', on one line or two; 'VERTICES VERTICES EDGES'; or one of the two alone.
Instance read_counted_edges(Table& table, GraphBuilder& graph) {
    const std::uint64_t line = table.line();
    std::vector<std::int64_t> counts;
    do {
        if (table.cells().size() > 3) table.refuse("'VERTICES EDGES'");
        for (const std::string_view cell : table.cells())
            counts.push_back(table.integer(cell, "a count", 0, 2 * most_edges));
    } while (table.next() && counts.size() == 1 && table.cells().size() == 1);
    EdgeList edges(table, graph);
    if (counts.size() > 1 && graph.options().layout == "auto" && counts.back() != edges.size() &&
        2 * counts.back() != edges.size())
        bt::Reader::fail_at(line, "this line is unlike those below it, but is no count of the " +
                                      std::to_string(edges.size()) +
                                      " edges; mend it, or set params.layout");
    if (counts.size() > 1) graph.compare_edge_counts(line, counts.back(), edges.size());
    const std::int64_t vertices = counts == std::vector{edges.size()} ? 0 : counts[0];
    edges.add_lone_vertices(vertices);
    graph.compare_counts(line, vertices, static_cast<std::int64_t>(graph.size()), "vertices");
    return graph.finish("counts, and then a list of edges");
}

}  // namespace clique
