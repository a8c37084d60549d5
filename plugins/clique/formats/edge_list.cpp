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

class EdgeListReader {
public:
    EdgeListReader(Lines& lines, GraphBuilder& graph)
        : lines_(lines), graph_(graph), numbers_(graph), first_line_(lines.number()) {}

    // 'VERTICES EDGES', on one line or two; 'VERTICES VERTICES EDGES'; or one of the two alone.
    void read_counts_and_edges(bool is_certain) {
        std::vector<std::int64_t> counts;
        do {
            if (lines_.fields().size() > 3) lines_.refuse("'VERTICES EDGES'");
            for (const std::string_view field : lines_.fields())
                counts.push_back(lines_.integer(field, "a count", 0, 2 * most_edges));
        } while (lines_.next() && counts.size() == 1 && lines_.fields().size() == 1);
        read_edges();
        if (counts.size() == 1 && counts[0] == edges_) {
            bt::Reader::warn_at(first_line_, "this line is taken for the number of edges");
            return;
        }
        if (counts.size() > 1 && !is_certain && counts.back() != edges_ &&
            2 * counts.back() != edges_)
            bt::Reader::fail_at(
                first_line_,
                "this line is unlike those below it, but is no count of them: it says " +
                    std::to_string(counts.back()) + " edges, and there are " +
                    std::to_string(edges_) + "; mend it, or set params.layout");
        if (counts.size() > 1) graph_.compare_edge_counts(first_line_, counts.back(), edges_);
        add_lone_vertices(counts[0]);
    }

    void read_edges() {
        const Fields& fields = lines_.fields();
        const std::size_t columns = fields.size();
        if (columns == 3 || columns == 4)
            lines_.warn(columns == 3
                            ? "each line is read as 'U V WEIGHT', and weights are ignored"
                            : "each line is read as 'U V WEIGHT TIME', and only U and V are used");
        for (; !fields.empty(); lines_.next()) {
            if (fields.size() != columns || columns < 2 || columns > 4)
                lines_.refuse(columns == 3 ? "an edge as 'U V WEIGHT'" : "an edge as 'U V'",
                              "if this is no list of edges, set params.layout");
            if (columns > 2 && graph_.options().layout == "auto" && real_number(fields[2]) == 0)
                lines_.fail(
                    "a weight of 0 could mean an edge or none; remove such lines, or set "
                    "params.layout to read each line as an edge");
            waiting_.push_back(label(fields[0]));
            waiting_.push_back(label(fields[1]));
            const std::int64_t greater = std::max(waiting_.back(), waiting_[waiting_.size() - 2]);
            if (++edges_ == 1) first_edge_ = {waiting_[0], waiting_[1]};
            if (edges_ > 1) greatest_later_ = std::max(greatest_later_, greater);
            if (waiting_.size() == 64) connect_waiting();
        }
        connect_waiting();
        width_ = columns;
    }

    void refuse_if_first_could_count() const {
        // A list may give each edge in both directions.
        const auto could_count = [&](std::int64_t vertices, std::int64_t edges) {
            const std::int64_t later = edges_ - 1;
            return greatest_later_ <= vertices &&
                   (later == edges || (later % 2 == 0 && later / 2 == edges));
        };
        const auto [first, second] = first_edge_;
        if (width_ == 2 && edges_ > 1 && (could_count(first, second) || could_count(second, first)))
            bt::Reader::fail_at(first_line_,
                                "this line is ambiguous: it could be an edge, or the numbers of "
                                "vertices and edges; set params.layout to edges or counted-edges");
    }

private:
    std::int64_t label(std::string_view field) {
        const bool has_thousands = field.size() > 4 && field[field.size() - 4] == '.' &&
                                   graph_.marks_thousands(field, lines_.number());
        const std::int64_t number = has_thousands ? *bt::parse_decimal(field)->with_places(3)
                                                  : lines_.integer(field, "a vertex", 0, INT64_MAX);
        has_zero_ |= number == 0;
        numbers_.prefetch(number);
        return number;
    }

    void connect_waiting() {
        for (std::size_t at = 0; at < waiting_.size(); at += 2) {
            const Vertex a = numbers_[waiting_[at]];
            graph_.connect(a, numbers_[waiting_[at + 1]]);
        }
        waiting_.clear();
    }

    // Those that are counted, and are in no edge.
    void add_lone_vertices(std::int64_t count) {
        const std::int64_t first = has_zero_ ? 0 : 1;
        const std::int64_t greatest =
            std::max({greatest_later_, first_edge_.first, first_edge_.second});
        if (count > most_vertices || greatest >= first + count) {
            const std::string mismatch =
                " says " + std::to_string(count) + " vertices, but the edges name " +
                std::to_string(graph_.size()) + ", with numbers up to " + std::to_string(greatest);
            if (std::cmp_greater(count, graph_.size())) graph_.falls_short(first_line_, mismatch);
            if (std::cmp_less(count, graph_.size()))
                bt::Reader::warn_at(first_line_, "this" + mismatch + "; those are read");
            return;
        }
        for (std::int64_t label = first; label < first + count; ++label)
            throw_if_stopped_at(numbers_[label]);
    }

    Lines& lines_;
    GraphBuilder& graph_;
    VertexNumbers numbers_;
    std::uint64_t first_line_;
    std::vector<std::int64_t> waiting_;  // ends of edges, while their numbers arrive from memory
    std::pair<std::int64_t, std::int64_t> first_edge_;
    std::int64_t edges_ = 0;
    std::int64_t greatest_later_ = 0;  // label, after the first edge
    std::size_t width_ = 0;
    bool has_zero_ = false;
};

}  // namespace

Instance read_edge_list(Lines& lines, GraphBuilder& graph, FirstLine first_line) {
    if (first_line == FirstLine::counts || first_line == FirstLine::likely_counts) {
        EdgeListReader(lines, graph).read_counts_and_edges(first_line == FirstLine::counts);
        return graph.finish("counts, and then a list of edges");
    }
    {
        EdgeListReader reader(lines, graph);
        reader.read_edges();
        if (first_line == FirstLine::likely_edge) reader.refuse_if_first_could_count();
    }
    return graph.finish("a list of edges, from its first line of numbers");
}

}  // namespace clique
