// A graph as lists of neighbours: for one that is large, or whose vertices have weights.
#pragma once

#include <bt/stop.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace clique {

using Vertex = std::uint32_t;
using Weight = std::int64_t;

inline constexpr std::int64_t most_vertices = 10'000'000;
inline constexpr std::int64_t most_edges = 100'000'000;

inline void throw_if_stopped_at(std::size_t step) {
    if (step % 1024 == 1023) bt::throw_if_stopped();
}

struct Edge {
    Vertex a, b;
};

// In blocks, so that growing copies nothing. An edge may be there more than once.
using EdgeBlocks = std::vector<std::vector<Edge>>;

// The vertices are in degeneracy order: repeatedly, one with few neighbours among those left goes
// last. So each has few earlier neighbours, and a clique is among those of its last vertex.
class Network {
public:
    // `weights` is empty if each is 1. Their total is below 2^62.
    Network(EdgeBlocks edges, const std::vector<std::int64_t>& labels,
            const std::vector<Weight>& weights);

    std::size_t size() const { return labels_.size(); }
    std::size_t edges() const { return earlier_.size(); }
    std::int64_t label(Vertex vertex) const { return labels_[vertex]; }
    bool has_weights() const { return !weights_.empty(); }
    Weight weight(Vertex vertex) const { return weights_.empty() ? 1 : weights_[vertex]; }

    // In no order.
    std::span<const Vertex> earlier(Vertex vertex) const {
        return {earlier_.data() + lists_[vertex].start, lists_[vertex].size};
    }

    // Lets the lists of these vertices arrive from memory side by side. g++ drops the call of a
    // function that only prefetches, so each such function is inlined.
    [[gnu::always_inline]] void prefetch(std::span<const Vertex> vertices) const {
        for (const Vertex vertex : vertices) __builtin_prefetch(&lists_[vertex]);
        for (const Vertex vertex : vertices) __builtin_prefetch(earlier(vertex).data());
    }

private:
    struct List {
        std::uint32_t start, size;
    };

    std::vector<List> lists_;
    std::vector<Vertex> earlier_;
    std::vector<std::int64_t> labels_;  // each vertex's number in the file
    std::vector<Weight> weights_;
};

}  // namespace clique
