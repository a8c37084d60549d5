#include "graph.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <numeric>
#include <tuple>

namespace clique {
namespace {

// The order that breaks ties: by the sum of the neighbours' degrees, and then the later first.
std::vector<std::size_t> by_support(const Graph& graph, const std::vector<std::size_t>& degree) {
    std::vector<std::size_t> support(graph.size());
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        bt::throw_if_stopped();
        std::size_t sum = 0;
        graph.neighbours[vertex].for_each([&](std::size_t other) { sum += degree[other]; },
                                          graph.words());
        support[vertex] = sum;
    }
    std::vector<std::size_t> order(graph.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::tie(support[a], b) < std::tie(support[b], a);
    });
    return order;
}

std::vector<std::size_t> degeneracy_order(const Graph& graph) {
    const std::size_t size = graph.size();
    std::vector<std::size_t> degree(size);
    for (std::size_t vertex = 0; vertex < size; ++vertex) degree[vertex] = graph.degree(vertex);
    const std::vector<std::size_t> ranked = by_support(graph, degree);

    // The degree and the rank in one number, so that finding the least takes no branch.
    constexpr std::size_t one_neighbour = AnyVertices::capacity;
    std::vector<std::int32_t> keys(size);
    for (std::size_t rank = 0; rank < size; ++rank)
        keys[ranked[rank]] = static_cast<std::int32_t>(degree[ranked[rank]] * one_neighbour + rank);

    std::vector<std::size_t> order(size);
    for (std::size_t place = size; place-- > 0;) {
        bt::throw_if_stopped();
        std::int32_t least = INT32_MAX;
        for (const std::int32_t key : keys) least = std::min(least, key);
        order[place] = ranked[static_cast<std::size_t>(least) % one_neighbour];
        keys[order[place]] = INT32_MAX;  // no loss of neighbours brings it down to the others
        graph.neighbours[order[place]].for_each(
            [&](std::size_t other) { keys[other] -= std::int32_t{one_neighbour}; }, graph.words());
    }
    return order;
}

}  // namespace

std::size_t Graph::edges() const {
    std::size_t ends = 0;
    for (std::size_t vertex = 0; vertex < size(); ++vertex) ends += degree(vertex);
    return ends / 2;
}

Graph in_degeneracy_order(const Graph& graph) {
    Graph ordered;
    ordered.neighbours.reserve(graph.size());
    std::vector<std::size_t> place(graph.size());
    for (const std::size_t vertex : degeneracy_order(graph)) {
        place[vertex] = ordered.size();
        ordered.add_vertex(graph.labels[vertex]);
    }
    // A column at a time: the bits of one row would each wait for the last to be stored.
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        bt::throw_if_stopped();
        const std::size_t column = place[vertex];
        graph.neighbours[vertex].for_each(
            [&](std::size_t other) { ordered.neighbours[place[other]].insert(column); },
            graph.words());
    }
    return ordered;
}

}  // namespace clique
