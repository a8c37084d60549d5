// An edge 'U V' on each line, with any whole numbers as labels.
#include <algorithm>
#include <bit>
#include <string>
#include <unordered_map>
#include <utility>

#include "layouts.hpp"

namespace clique {
namespace {

// Numbers the vertices as they first appear.
class VertexNumbers {
public:
    explicit VertexNumbers(GraphBuilder& graph) : graph_(graph) {}

    [[gnu::always_inline]] void prefetch(std::int64_t label) const {
        if (label < std::ssize(table_))
            __builtin_prefetch(&table_[static_cast<std::size_t>(label)]);
    }

    Vertex operator[](std::int64_t label) {
        const auto at = static_cast<std::size_t>(label);
        if (at >= table_.size() && at < 65536 + 16 * graph_.size())
            grow_table(std::bit_ceil(at + 1));
        Vertex& vertex =
            at < table_.size() ? table_[at] : scattered_.try_emplace(at, none).first->second;
        if (vertex == none) vertex = graph_.add_vertex(label);
        return vertex;
    }

private:
    static constexpr Vertex none = UINT32_MAX;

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
};

class EdgeList {
public:
    // Reads from the current row to the end.
    EdgeList(Table& table, GraphBuilder& graph) : graph_(graph), numbers_(graph) {
        const Cells& cells = table.cells();
        const std::size_t width = cells.size();
        if (width == 3 || width == 4)
            table.warn(width == 3
                           ? "each line is read as 'U V WEIGHT', and weights are ignored"
                           : "each line is read as 'U V WEIGHT TIME', and only U and V are used");
        for (; !cells.empty(); table.next()) {
            if (cells.size() != width || width < 2 || width > 4)
                table.refuse(width == 3 ? "an edge as 'U V WEIGHT'" : "an edge as 'U V'",
                             "if this is no list of edges, set params.layout");
            if (width > 2 && graph.options().layout == "auto" && tables::real_in(cells[2]) == 0)
                table.fail(
                    "a weight of 0 could mean an edge or none; remove such lines, or set "
                    "params.layout to read each line as an edge");
            const std::int64_t a = graph.label_in(cells[0]);
            add(a, graph.label_in(cells[1]));
        }
        connect_waiting();
    }

    std::int64_t size() const { return edges_; }

    // A list may give each edge in both directions.
    bool could_start_with_counts() const {
        const auto could_count = [&, later = edges_ - 1](std::int64_t vertices,
                                                         std::int64_t edges) {
            return greatest_later_ <= vertices &&
                   (later == edges || (later % 2 == 0 && later / 2 == edges));
        };
        const auto [first, second] = first_edge_;
        return edges_ > 1 && (could_count(first, second) || could_count(second, first));
    }

    // Those that are counted on `line`, and are in no edge.
    void add_lone_vertices(std::int64_t count, std::uint64_t line) {
        const std::int64_t first = has_zero_ ? 0 : 1;
        const std::int64_t greatest =
            std::max({greatest_later_, first_edge_.first, first_edge_.second});
        if (count <= most_vertices && greatest < first + count) {
            for (std::int64_t label = first; label < first + count; ++label)
                throw_if_stopped_at(numbers_[label]);
        }
        graph_.compare_counts(line, count, static_cast<std::int64_t>(graph_.size()), "vertices");
    }

private:
    void add(std::int64_t a, std::int64_t b) {
        if (++edges_ == 1) first_edge_ = {a, b};
        if (edges_ > 1) greatest_later_ = std::max({greatest_later_, a, b});
        has_zero_ |= a == 0 || b == 0;
        numbers_.prefetch(a);
        numbers_.prefetch(b);
        waiting_.emplace_back(a, b);
        if (waiting_.size() == 32) connect_waiting();
    }

    void connect_waiting() {
        for (const auto& [a, b] : waiting_) {
            const Vertex first = numbers_[a];
            graph_.connect(first, numbers_[b]);
        }
        waiting_.clear();
    }

    using Labels = std::pair<std::int64_t, std::int64_t>;

    GraphBuilder& graph_;
    VertexNumbers numbers_;
    std::vector<Labels> waiting_;  // while their numbers arrive from memory
    Labels first_edge_;
    std::int64_t edges_ = 0;
    std::int64_t greatest_later_ = 0;  // label, after the first edge
    bool has_zero_ = false;
};

}  // namespace

Instance read_edges(Table& table, GraphBuilder& graph) {
    const std::uint64_t first_line = table.line();
    const bool is_guess = graph.options().layout == "auto" && table.cells().size() == 2;
    if (EdgeList(table, graph).could_start_with_counts() && is_guess)
        bt::Reader::fail_at(first_line,
                            "this line is ambiguous: it could be an edge, or the numbers of "
                            "vertices and edges; set params.layout to edges or counted-edges");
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
    std::optional<EdgeList> edges(std::in_place, table, graph);
    const std::int64_t listed = edges->size();
    if (counts.size() > 1 && graph.options().layout == "auto" && counts.back() != listed &&
        2 * counts.back() != listed)
        bt::Reader::fail_at(line, "this line is unlike those below it, but is no count of the " +
                                      std::to_string(listed) +
                                      " edges; mend it, or set params.layout");
    if (counts.size() > 1) graph.compare_edge_counts(line, counts.back(), listed);
    const bool counts_only_edges = counts == std::vector{listed};
    if (!counts_only_edges) edges->add_lone_vertices(counts[0], line);
    edges.reset();
    return graph.finish(counts_only_edges ? "the number of edges, and then their list"
                                          : "counts, and then a list of edges");
}

}  // namespace clique
