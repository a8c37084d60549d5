// A random acyclic graph with ties, negative values, dead ends and refused edges, walked with a
// tank of fuel. The generated plugins are models of it, and `walk` is its brute force.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <random>
#include <thread>
#include <vector>

namespace generated {

struct Edge {
    std::uint32_t to;
    std::uint32_t fuel;
    std::int64_t value;
};

struct Vertex {
    std::vector<Edge> edges;
    bool is_goal = false;
    std::uint64_t weight = 1;
    std::int64_t noise = 0;
};

struct Graph {
    static constexpr std::uint32_t tank = 6;
    std::vector<Vertex> vertices;
    std::chrono::microseconds
        pause;  // makes a small tree last until other ranks ask for some of it

    explicit Graph(std::int64_t seed, std::int64_t pause_at_each_node = 0)
        : pause(pause_at_each_node) {
        std::mt19937 random(static_cast<unsigned>(seed));
        const auto below = [&](std::uint32_t limit) {
            return static_cast<std::uint32_t>(random() % limit);
        };
        const std::uint32_t size = 1 + below(seed % 5 == 0 ? 4 : 30);
        const std::uint32_t spread = 1 + below(40);
        const std::uint32_t offset = below(spread + 1);
        const std::uint32_t reach = 3 + below(6);
        vertices.resize(size);
        for (std::uint32_t index = 0; index < size; ++index) {
            Vertex& vertex = vertices[index];
            vertex.is_goal = index + 3 >= size ? below(3) != 0 : index > 2 && below(12) == 0;
            vertex.weight = 1 + below(4);
            vertex.noise = below(3) == 0 ? below(spread) : 0;
            if (vertex.is_goal || index + 1 == size || below(14) == 0) continue;
            for (std::uint32_t edges = 2 + below(4); edges > 0; --edges) {
                const std::uint32_t to = index + 1 + below(std::min(reach, size - index - 1));
                vertex.edges.push_back(
                    {to, below(2) * below(4), std::int64_t{below(spread)} - offset});
            }
        }
        keep_small();
    }

    bool is_goal(std::size_t vertex) const {
        std::this_thread::sleep_for(pause);
        return vertices.at(vertex).is_goal;
    }

private:
    // Drops edges until the tree that the graph unfolds into is quick to walk.
    void keep_small() {
        std::vector<std::size_t> nodes(vertices.size(), 1);
        for (std::size_t index = vertices.size(); index-- > 0;) {
            std::erase_if(vertices[index].edges, [&](const Edge& edge) {
                if (nodes[index] + nodes[edge.to] > 40 * (vertices.size() - index)) return true;
                nodes[index] += nodes[edge.to];
                return false;
            });
        }
    }
};

using Path = std::vector<std::uint64_t>;
using Visit = std::function<void(const Path&, std::int64_t value, const Vertex& end)>;

inline void walk(const Graph& graph, const Visit& visit, std::uint32_t at = 0,
                 std::uint32_t fuel = Graph::tank, std::int64_t value = 0, const Path& path = {}) {
    const Vertex& vertex = graph.vertices[at];
    if (vertex.is_goal) visit(path, value, vertex);
    Path next = path;
    next.push_back(0);
    for (const Edge& edge : vertex.edges) {
        if (edge.fuel <= fuel)
            walk(graph, visit, edge.to, fuel - edge.fuel, value + edge.value, next);
        ++next.back();
    }
}

}  // namespace generated
