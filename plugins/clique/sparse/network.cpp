#include "network.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

namespace clique {
namespace {

// How many steps ahead memory is asked for. Nearly every access here misses the caches.
constexpr std::size_t prefetch_distance = 16;

// Each edge at both of its ends, with the vertices as they were read.
class AdjacencyLists {
public:
    AdjacencyLists(EdgeBlocks edges, std::size_t size) : starts_(size + 1) {
        for (const std::vector<Edge>& block : edges) {
            bt::throw_if_stopped();
            for (const Edge edge : block) {
                ++starts_[edge.a];
                ++starts_[edge.b];
            }
        }
        // Each list is filled from its end. Stored paths depend on the order that this gives.
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        ends_ = std::make_unique_for_overwrite<Vertex[]>(starts_.back());
        for (; !edges.empty(); edges.pop_back()) {
            for (std::size_t at = 0; const Edge edge : edges.back()) {
                throw_if_stopped_at(at++);
                ends_[--starts_[edge.a]] = edge.b;
                ends_[--starts_[edge.b]] = edge.a;
            }
        }
        remove_repeats();
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::size_t edges() const { return starts_.back() / 2; }
    std::span<const Vertex> of(std::size_t vertex) const {
        return {ends_.get() + starts_[vertex], ends_.get() + starts_[vertex + 1]};
    }

    // Removes every vertex of the least degree, and those that this brings down to that degree,
    // and so on. Returns the vertices in the order of their removal.
    std::vector<Vertex> removal_order() const {
        std::vector<std::uint32_t> degree(size());
        std::vector<Vertex> left(size());
        for (Vertex vertex = 0; vertex < size(); ++vertex) {
            degree[vertex] = static_cast<std::uint32_t>(of(vertex).size());
            left[vertex] = vertex;
        }
        std::vector<Vertex> order(size() + 1);  // with room for a write that is not kept
        std::size_t queued = 0;
        for (std::uint32_t least = 0; queued < size(); ++least) {
            bt::throw_if_stopped();
            std::size_t next = queued;
            std::erase_if(left, [&](Vertex vertex) {
                if (degree[vertex] == least) order[queued++] = vertex;
                return degree[vertex] <= least;
            });
            for (; next < queued; ++next) {
                throw_if_stopped_at(next);
                prefetch_queue(std::span(order).subspan(next, queued - next), degree);
                for (const Vertex other : of(order[next])) {
                    const std::uint32_t before = degree[other];
                    degree[other] = before - (before > least ? 1 : 0);
                    order[queued] = other;
                    queued += before == least + 1 ? 1 : 0;
                }
            }
        }
        order.pop_back();
        return order;
    }

private:
    void remove_repeats() {
        std::vector<bool> is_listed(size());
        std::uint32_t kept = 0;
        for (std::size_t vertex = 0; vertex < size(); ++vertex) {
            throw_if_stopped_at(vertex);
            const std::span<const Vertex> others = of(vertex);
            starts_[vertex] = kept;
            for (const Vertex other : others) {
                if (!is_listed[other]) ends_[kept++] = other;
                is_listed[other] = true;
            }
            for (std::uint32_t at = starts_[vertex]; at < kept; ++at) is_listed[ends_[at]] = false;
        }
        starts_.back() = kept;
    }

    // Each of these addresses is read from the one before.
    [[gnu::always_inline]] void prefetch_queue(std::span<const Vertex> queue,
                                               const std::vector<std::uint32_t>& degree) const {
        if (queue.size() <= prefetch_distance) return;
        __builtin_prefetch(&starts_[queue[prefetch_distance]]);
        const std::span<const Vertex> soon = of(queue[prefetch_distance / 2]);
        __builtin_prefetch(soon.data());
        __builtin_prefetch(soon.data() + soon.size());
        for (const Vertex other : of(queue[2])) __builtin_prefetch(&degree[other]);
    }

    std::vector<std::uint32_t> starts_;
    std::unique_ptr<Vertex[]> ends_;
};

}  // namespace

Network::Network(EdgeBlocks edges, const std::vector<std::int64_t>& labels,
                 const std::vector<Weight>& weights) {
    const AdjacencyLists adjacency(std::move(edges), labels.size());
    std::vector<Vertex> order = adjacency.removal_order();
    std::ranges::reverse(order);
    std::vector<Vertex> place(order.size());
    labels_.reserve(order.size());
    for (const Vertex vertex : order) {
        throw_if_stopped_at(labels_.size());
        place[vertex] = static_cast<Vertex>(labels_.size());
        labels_.push_back(labels[vertex]);
        if (!weights.empty()) weights_.push_back(weights[vertex]);
    }

    lists_.resize(size());
    earlier_.reserve(adjacency.edges());
    std::vector<Vertex> list;
    for (std::size_t vertex = 0; vertex < size(); ++vertex) {
        throw_if_stopped_at(vertex);
        if (vertex + 2 < size()) {
            for (const Vertex other : adjacency.of(vertex + 2)) __builtin_prefetch(&place[other]);
        }
        list.resize(std::max(list.size(), adjacency.of(vertex).size()));
        std::uint32_t count = 0;
        for (const Vertex other : adjacency.of(vertex)) {
            list[count] = place[other];
            count += place[other] < place[vertex] ? 1U : 0U;
        }
        lists_[place[vertex]] = {static_cast<std::uint32_t>(earlier_.size()), count};
        earlier_.insert(earlier_.end(), list.begin(), list.begin() + count);
    }
}

}  // namespace clique
