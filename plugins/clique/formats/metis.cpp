// 'VERTICES EDGES [FORMAT [WEIGHTS]]', and then a line for each vertex that lists its neighbours.
#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "layouts.hpp"

namespace clique {
namespace {

// Where things are on a vertex's line.
struct ListFormat {
    std::size_t sizes = 0;    // first, and of no use here
    std::size_t weights = 0;  // of the vertex
    std::size_t stride = 1;   // 2 if each neighbour has the weight of its edge after it

    std::size_t first_neighbour() const { return sizes + weights; }
    bool fits(const Fields& line) const {
        return line.size() >= first_neighbour() && (line.size() - first_neighbour()) % stride == 0;
    }
};

std::optional<ListFormat> format_in(const Fields& header) {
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

// A blank line is a vertex with no neighbours, unless every vertex has a line without them. So the
// lists are held until the end shows which vertex each belongs to.
class Lists {
public:
    Lists(Lines& lines, GraphBuilder& graph, const ListFormat& format) : graph_(graph) {
        const Fields& fields = lines.fields();
        for (std::size_t position = 0; lines.next_or_blank(); ++position) {
            if (fields.empty()) continue;
            if (lists_.size() == graph.size())
                lines.refuse("the end of a METIS file, whose header says " +
                             std::to_string(graph.size()) + " vertices");
            if (!format.fits(fields))
                lines.refuse("the weights and neighbours that the METIS header's format calls for");
            const std::size_t start = ends_.size();
            for (std::size_t at = format.first_neighbour(); at < fields.size(); at += format.stride)
                ends_.push_back(graph.numbered(fields[at]));
            if (std::ssize(ends_) > 2 * most_edges)
                lines.fail("there are more than 100,000,000 edges");
            // With weights no line is blank, so the order is the vertex.
            if (format.weights != 0)
                graph.weigh(static_cast<Vertex>(lists_.size()), fields[format.sizes],
                            lines.number());
            lists_.push_back({position, lines.number(), start, ends_.size()});
        }
        if (lists_.size() == graph.size()) {
            for (std::size_t vertex = 0; vertex < lists_.size(); ++vertex)
                lists_[vertex].vertex = vertex;
        } else if (format.first_neighbour() != 0 ||
                   (!lists_.empty() && lists_.back().vertex >= graph.size())) {
            lines.fail("the METIS header says " + std::to_string(graph.size()) +
                       " vertices, but there are " + std::to_string(lists_.size()) +
                       " lists; each vertex needs one line, blank if it has no neighbours");
        }
    }

    // Returns the number of edges.
    std::int64_t connect() {
        // For each vertex, a hash of those that it lists, less one of those that list it.
        std::vector<std::uint32_t> balance(graph_.size());
        const auto hash = [](std::uint64_t vertex) {
            const std::uint64_t mixed = (vertex + 1) * 0x9e3779b97f4a7c15;
            return static_cast<std::uint32_t>((mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 32);
        };
        std::int64_t edges = 0;
        for (const List& list : lists_) {
            throw_if_stopped_at(list.vertex);
            for (const Vertex other : neighbours(list)) {
                balance[list.vertex] += hash(other);
                balance[other] -= hash(list.vertex);
                if (other > list.vertex) continue;
                graph_.connect(static_cast<Vertex>(list.vertex), other);
                ++edges;
            }
        }
        if (std::ranges::any_of(balance, [](std::uint32_t sum) { return sum != 0; }))
            refuse_one_way_edge();
        return edges;
    }

private:
    struct List {
        std::size_t vertex;
        std::uint64_t line;
        std::size_t start, end;
    };

    std::span<Vertex> neighbours(const List& list) {
        return {ends_.data() + list.start, ends_.data() + list.end};
    }

    // A neighbour that is listed twice also upsets the balance, and does no harm.
    void refuse_one_way_edge() {
        for (const List& list : lists_) {
            throw_if_stopped_at(list.vertex);
            std::ranges::sort(neighbours(list));
        }
        for (const List& list : lists_) {
            throw_if_stopped_at(list.vertex);
            for (const Vertex other : neighbours(list)) {
                const auto back = std::ranges::lower_bound(lists_, other, {}, &List::vertex);
                if (back != lists_.end() && back->vertex == other &&
                    std::ranges::binary_search(neighbours(*back), list.vertex))
                    continue;
                bt::Reader::fail_at(
                    list.line, "read as METIS, vertex " + std::to_string(list.vertex + 1) +
                                   " lists vertex " + std::to_string(other + 1) +
                                   ", which does not list it; mend the file, or set params.layout");
            }
        }
    }

    GraphBuilder& graph_;
    std::vector<List> lists_;
    std::vector<Vertex> ends_;
};

}  // namespace

bool could_be_metis(const Sample& sample) {
    const Fields& header = sample.lines.front();
    const std::optional<ListFormat> format = format_in(header);
    const std::int64_t size = bt::parse_integer(header[0]).value_or(0);
    if (!format || std::ssize(sample.lines) - 1 > size) return false;
    const auto lists_agree = [&](bool blanks_count) {
        std::set<std::pair<std::int64_t, std::int64_t>> arcs;
        std::int64_t vertex = 0;
        for (std::size_t index = 1; index < sample.lines.size(); ++index) {
            const Fields& line = sample.lines[index];
            vertex = static_cast<std::int64_t>(blanks_count ? sample.positions[index] : index);
            if (!format->fits(line)) return false;
            for (std::size_t at = format->first_neighbour(); at < line.size();
                 at += format->stride) {
                const std::int64_t other = bt::parse_integer(line[at]).value_or(0);
                if (other < 1 || other > size || other == vertex) return false;
                arcs.emplace(vertex, other);
            }
        }
        const std::int64_t edges = bt::parse_integer(header[1]).value_or(-1);
        if (sample.is_whole && edges != std::ssize(arcs) / 2 && edges != std::ssize(arcs))
            return false;
        return std::ranges::all_of(arcs, [&](const auto& arc) {
            return (!sample.is_whole && arc.second > vertex) ||
                   arcs.contains({arc.second, arc.first});
        });
    };
    return lists_agree(true) || lists_agree(false);
}

Instance read_metis(Lines& lines, GraphBuilder& graph) {
    const std::optional<ListFormat> format = format_in(lines.fields());
    if (!format) lines.refuse("a METIS header, 'VERTICES EDGES' and perhaps a format such as 10");
    graph.add_vertices(lines.fields()[0]);
    const std::int64_t declared =
        lines.integer(lines.fields()[1], "the number of edges", 0, 2 * most_edges);
    const std::uint64_t declared_at = lines.number();
    if (format->stride == 2) lines.warn("the edges' weights are ignored");
    if (format->sizes != 0) lines.warn("the vertices' sizes are ignored");
    if (format->weights > 1 && graph.is_weighted())
        lines.fail(
            "each vertex has several weights, and a clique is weighed by one; keep one in the "
            "file, or set params.weighted=false");
    const std::int64_t edges = Lists(lines, graph, *format).connect();
    graph.compare_edge_counts(declared_at, declared, edges);
    return graph.finish("METIS");
}

}  // namespace clique
