#pragma once

#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clique {

using AnyVertices = bt::SmallSet<64>;

// A graph that is small enough for a bit set to hold any set of its vertices.
struct Graph {
    std::vector<AnyVertices> neighbours;
    std::vector<std::int64_t> labels;  // each vertex's number in the file

    std::size_t size() const { return labels.size(); }

    // Those of a set that can hold a vertex.
    std::size_t words() const { return (size() + 63) / 64; }
    std::size_t degree(std::size_t vertex) const { return neighbours[vertex].size(words()); }
    std::size_t edges() const;

    void add_vertex(std::int64_t label) {
        labels.push_back(label);
        neighbours.emplace_back();
    }

    void connect(std::size_t a, std::size_t b) {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
};

// The same graph with its vertices in the order in which colouring does best: repeatedly, one of
// the least degree among those left goes last.
Graph in_degeneracy_order(const Graph& graph);

template <std::size_t Words>
std::vector<bt::SmallSet<Words>> narrowed_neighbours(const Graph& graph) {
    std::vector<bt::SmallSet<Words>> result(graph.size());
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        for (std::size_t word = 0; word < Words; ++word)
            result[vertex].words[word] = graph.neighbours[vertex].words[word];
    }
    return result;
}

}  // namespace clique
