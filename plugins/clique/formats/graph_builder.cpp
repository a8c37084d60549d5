#include "graph_builder.hpp"

#include <algorithm>
#include <utility>

namespace clique {

Vertex GraphBuilder::add_vertex(std::int64_t label) {
    if (std::ssize(labels_) == most_vertices)
        table_.fail("there are more than 10,000,000 vertices");
    if (size() == AnyVertices::capacity) use_lists();
    if (!uses_lists_) small_.add_vertex(label);
    labels_.push_back(label);
    return static_cast<Vertex>(size() - 1);
}

void GraphBuilder::add_vertices(std::string_view count) {
    const std::int64_t last = table_.integer(count, "the number of vertices", 0, most_vertices);
    labels_.reserve(static_cast<std::size_t>(last));
    if (!uses_lists_ && std::cmp_less_equal(last, AnyVertices::capacity))
        small_.neighbours.reserve(static_cast<std::size_t>(last));
    for (std::int64_t label = 1; label <= last; ++label) throw_if_stopped_at(add_vertex(label));
}

void GraphBuilder::connect(Vertex a, Vertex b) {
    if (a == b) return;
    if (uses_lists_) {
        list_edge(a, b);
    } else {
        small_.connect(a, b);
    }
}

void GraphBuilder::list_edge(Vertex a, Vertex b) {
    constexpr std::int64_t block_size = 1 << 16;
    if (listed_ == 2 * most_edges)
        table_.fail("there are more than 100,000,000 edges, even if each is listed twice");
    if (listed_++ % block_size == 0) {
        bt::throw_if_stopped();
        edges_.emplace_back().reserve(block_size);
    }
    edges_.back().push_back({a, b});
}

void GraphBuilder::use_lists() {
    uses_lists_ = true;
    for (std::size_t a = 0; a < small_.size(); ++a) {
        small_.neighbours[a].for_each([&](std::size_t b) {
            if (b < a) list_edge(static_cast<Vertex>(a), static_cast<Vertex>(b));
        });
    }
    small_ = {};
}

std::int64_t GraphBuilder::label_in(std::string_view cell) {
    if (cell.size() < 5 || cell[cell.size() - 4] != '.')
        return table_.integer(cell, "a vertex", 0, INT64_MAX);
    tables::Number label = numbers_.read(cell, "a vertex", table_.line());
    numbers_.settle({&label, 1});
    return table_.integer(label.text(), "a vertex", 0, INT64_MAX);
}

void GraphBuilder::weigh(Vertex vertex, std::string_view cell) {
    if (!options_.is_weighted && tables::real_in(cell) != 1)
        table_.fail(
            "the vertices have weights, so the best clique could be the heaviest "
            "or the largest; set params.weighted to true or false");
    if (!is_weighted_) return;
    const tables::Number weight = numbers_.read_amount(cell, "a weight", table_.line());
    weights_.resize(size(), {1, bt::Decimal{1, 0}});
    const tables::Number earlier = std::exchange(weights_[vertex], weight);
    if (earlier.line != 0 && earlier.text() != weight.text())
        table_.fail("vertex " + std::to_string(labels_[vertex]) + " weighs " + weight.text() +
                    " here, and " + earlier.text() + " on line " + std::to_string(earlier.line));
}

std::vector<Weight> GraphBuilder::scaled_weights(int& places) {
    if (!is_weighted_ || size() == 0) return {};
    if (weights_.empty())
        bt::Reader::fail_at(0,
                            "params.weighted is true, but no vertex has a weight; DIMACS gives "
                            "them as 'n VERTEX WEIGHT', and METIS under the format 10");
    numbers_.settle(weights_);
    for (const tables::Number& weight : weights_) places = std::max(places, weight.exact->places);
    if (const auto bare = std::ranges::find(weights_, 0U, &tables::Number::line);
        bare != weights_.end())
        bt::Reader::warn_at(0, "a vertex with no weight, such as vertex " +
                                   std::to_string(bare - weights_.begin() + 1) + ", weighs 1");
    std::vector<Weight> scaled;
    Weight room = Weight{1} << 62;
    for (const tables::Number& weight : weights_) {
        scaled.push_back(weight.exact->with_places(places).value_or(room));
        room -= scaled.back();
        if (room <= 0)
            bt::Reader::fail_at(weight.line, "with the weight " + weight.text() + " and " +
                                                 std::to_string(places) +
                                                 " decimal places, the total passes 2^62");
    }
    return scaled;
}

Instance GraphBuilder::finish(const std::string& layout) {
    Instance instance;
    std::size_t edges = 0;
    if (uses_lists_) {
        const std::vector<Weight> weights = scaled_weights(instance.weight_places);
        weights_ = std::vector<tables::Number>();  // building the network needs the memory
        edges = instance.graph.emplace<Network>(std::move(edges_), labels_, weights).edges();
    } else {
        edges = small_.edges();
        instance.graph = in_degeneracy_order(small_);
    }
    bt::Reader::note("read as " + layout + ": vertices " + std::to_string(size()) +
                     ", undirected edges " + std::to_string(edges));
    return instance;
}

void GraphBuilder::compare_counts(std::uint64_t header_line, std::int64_t declared,
                                  std::int64_t found, const char* what) const {
    const std::string mismatch = "this says " + std::to_string(declared) + ' ' + what +
                                 ", but there are " + std::to_string(found);
    if (found < declared && !options_.ignores_counts)
        bt::Reader::fail_at(
            header_line,
            mismatch +
                "; is the file cut short? To read it as it is, set params.ignore_counts=true");
    if (found > declared && declared != 0)
        bt::Reader::warn_at(header_line, mismatch + "; all of them are read");
}

// Some published files count each edge twice, or list it twice.
void GraphBuilder::compare_edge_counts(std::uint64_t header_line, std::int64_t declared,
                                       std::int64_t edges) const {
    if (edges == declared || (2 * edges != declared && (edges % 2 != 0 || edges / 2 != declared)))
        return compare_counts(header_line, declared, edges, "edges");
    bt::Reader::note("line " + std::to_string(header_line) + " says " + std::to_string(declared) +
                     " edges, but there are " + std::to_string(edges) +
                     "; one of the two is taken to count each edge in both directions");
}

}  // namespace clique
