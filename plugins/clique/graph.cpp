#include "graph.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <numeric>
#include <tuple>

namespace clique {

Graph in_degeneracy_order(const Graph& graph) {
    const std::size_t size = graph.size();
    std::vector<std::size_t> degree(size);
    std::vector<std::size_t> support(size);  // the neighbours' degrees, which break ties
    for (std::size_t vertex = 0; vertex < size; ++vertex)
        degree[vertex] = graph.neighbours[vertex].size();
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
        if (vertex % 256 == 255) bt::throw_if_stopped();
        graph.neighbours[vertex].for_each(
            [&](std::size_t other) { support[vertex] += degree[other]; });
    }

    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (auto end = order.end(); end != order.begin(); --end) {
        if ((end - order.begin()) % 256 == 0) bt::throw_if_stopped();
        const auto least = std::min_element(order.begin(), end, [&](std::size_t a, std::size_t b) {
            return std::tie(degree[a], support[a], b) < std::tie(degree[b], support[b], a);
        });
        graph.neighbours[*least].for_each([&](std::size_t other) { --degree[other]; });
        std::iter_swap(least, end - 1);
    }

    Graph ordered;
    std::vector<std::size_t> place(size);
    for (const std::size_t vertex : order) {
        place[vertex] = ordered.size();
        ordered.add_vertex(graph.labels[vertex]);
    }
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
        if (vertex % 256 == 255) bt::throw_if_stopped();
        graph.neighbours[vertex].for_each(
            [&](std::size_t other) { ordered.neighbours[place[vertex]].insert(place[other]); });
    }
    return ordered;
}

}  // namespace clique
