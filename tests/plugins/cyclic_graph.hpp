// A random graph with cycles, and the brute force for its shortest paths.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace generated {

struct CyclicGraph {
    struct Arc {
        std::uint32_t to;
        std::int64_t cost;
        bool is_open;
    };
    static constexpr std::int64_t unreachable = 1'000'000;

    std::vector<std::vector<Arc>> arcs;
    std::vector<bool> is_goal;
    std::vector<std::int64_t> to_goal;  // the least cost from each vertex

    // Unless each step must cost something, many cycles cost nothing. Some arcs then also cost less
    // than nothing, by differences of a height, which add up to 0 round any cycle.
    CyclicGraph(std::int64_t seed, bool each_step_costs) {
        std::mt19937 random(static_cast<unsigned>(seed));
        const auto below = [&](std::uint32_t limit) {
            return static_cast<std::uint32_t>(random() % limit);
        };
        const std::uint32_t size = 2 + below(each_step_costs ? 8 : 60);
        const std::uint32_t spread = 1 + below(2) * below(each_step_costs ? 3 : 20);
        std::vector<std::int64_t> height(size);
        for (std::int64_t& each : height) each = each_step_costs || seed % 2 == 0 ? 0 : below(9);
        arcs.resize(size);
        for (std::uint32_t from = 0; from < size; ++from) {
            is_goal.push_back(from + 2 >= size && from != 0 && below(4) != 0);
            for (std::uint32_t count = 2 + below(3); count > 0 && !is_goal.back(); --count) {
                const std::uint32_t to = std::clamp(from + below(7), 3U, size + 2) - 3;
                const std::int64_t cost = each_step_costs ? 1 + below(spread) : below(spread + 1);
                arcs[from].push_back({to, cost + height[to] - height[from], below(8) != 0});
            }
        }
        to_goal.assign(size, unreachable);
        for (std::uint32_t round = 0; round <= size; ++round) {
            for (std::uint32_t from = 0; from < size; ++from) relax(from);
        }
    }

    // Nothing unless these positions lead from vertex 0 to a goal.
    std::optional<std::int64_t> cost_of(const std::vector<std::uint64_t>& path) const {
        std::int64_t cost = 0;
        std::uint32_t at = 0;
        for (const std::uint64_t position : path) {
            if (position >= arcs[at].size() || !arcs[at][position].is_open) return std::nullopt;
            cost += arcs[at][position].cost;
            at = arcs[at][position].to;
        }
        return is_goal[at] ? std::optional(cost) : std::nullopt;
    }

private:
    void relax(std::uint32_t from) {
        if (is_goal[from]) to_goal[from] = 0;
        for (const Arc& arc : arcs[from]) {
            if (arc.is_open && to_goal[arc.to] != unreachable)
                to_goal[from] = std::min(to_goal[from], arc.cost + to_goal[arc.to]);
        }
    }
};

}  // namespace generated
