#include "network.hpp"

#include <algorithm>
#include <array>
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
    // Ends are dealt into groups of vertices first, and then each group is sorted in the cache.
    AdjacencyLists(EdgeBlocks edges, std::size_t size) : starts_(size + 1) {
        const std::vector<std::uint32_t> groups = deal_into_groups(std::move(edges));
        std::vector<Vertex> sorted;
        std::vector<bool> is_listed(size);
        for (std::size_t first = 0; first < size; first += group_size) {
            const std::size_t group = first / group_size;
            const GroupStarts starts =
                sort_group({ends_.get() + groups[group], ends_.get() + groups[group + 1]}, sorted);
            for (std::size_t at = 0; at < std::min(group_size, size - first); ++at)
                keep_distinct(first + at,
                              {sorted.data() + starts[at], sorted.data() + starts[at + 1]},
                              is_listed);
        }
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
    // While it is dealt, an end holds its vertex's place in the group, and above that the other
    // end.
    static constexpr std::size_t group_size = 256;
    static_assert(most_vertices * group_size <= UINT32_MAX);
    using GroupStarts = std::array<std::uint32_t, group_size + 2>;

    // Returns where each group starts. Each is filled from its end.
    std::vector<std::uint32_t> deal_into_groups(EdgeBlocks edges) {
        std::vector<std::uint32_t> groups(size() / group_size + 2);
        for (const std::vector<Edge>& block : edges) {
            bt::throw_if_stopped();
            for (const Edge edge : block) {
                ++groups[edge.a / group_size];
                ++groups[edge.b / group_size];
            }
        }
        std::partial_sum(groups.begin(), groups.end(), groups.begin());
        ends_ = std::make_unique_for_overwrite<Vertex[]>(groups.back());
        const auto deal = [&](Vertex vertex, Vertex other) {
            ends_[--groups[vertex / group_size]] =
                static_cast<Vertex>(other * group_size + vertex % group_size);
        };
        for (; !edges.empty(); edges.pop_back()) {
            for (std::size_t at = 0; const Edge edge : edges.back()) {
                throw_if_stopped_at(at++);
                deal(edge.a, edge.b);
                deal(edge.b, edge.a);
            }
        }
        return groups;
    }

    static GroupStarts sort_group(std::span<const Vertex> ends, std::vector<Vertex>& sorted) {
        GroupStarts starts{};
        for (const Vertex end : ends) ++starts[end % group_size + 2];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        sorted.resize(std::max(sorted.size(), ends.size()));
        for (std::size_t at = 0; const Vertex end : ends) {
            throw_if_stopped_at(at++);
            sorted[starts[end % group_size + 1]++] = end / group_size;
        }
        return starts;
    }

    // Makes the next list, which cannot reach the groups that are yet to be sorted.
    void keep_distinct(std::size_t vertex, std::span<const Vertex> others,
                       std::vector<bool>& is_listed) {
        throw_if_stopped_at(vertex);
        std::uint32_t kept = starts_[vertex];
        for (const Vertex other : others) {
            if (!is_listed[other]) ends_[kept++] = other;
            is_listed[other] = true;
        }
        starts_[vertex + 1] = kept;
        for (const Vertex other : of(vertex)) is_listed[other] = false;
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
