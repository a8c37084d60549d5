// What the brute force says of a generated graph, in a shape and under a goal.
#pragma once

#include <algorithm>
#include <bt/status.hpp>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <ranges>
#include <string>
#include <string_view>

#include "graph.hpp"

namespace generated {

struct Truth {
    std::map<Path, std::int64_t> solutions;
    std::uint64_t count = 0;
    std::int64_t sign;
    std::int64_t best = INT64_MIN;  // times the sign

    Truth(int seed, std::string_view shape, bool minimize, bt::Goal goal)
        : sign(minimize ? -1 : 1) {
        const bool weighted = shape == "symmetric" && goal == bt::Goal::count;
        walk(Graph(seed), [&](const Path& path, std::int64_t value, const Vertex& end) {
            if (shape.starts_with("total")) value += static_cast<std::int64_t>(end.weight);
            solutions[path] = value;
            count += weighted ? 5 * end.weight : 1;
            best = std::max(best, sign * value);
        });
    }

    // Of a search that is exact, and that nothing stops.
    bt::Status proved_status(bt::Goal goal) const {
        if (bt::enumerates(goal)) return bt::Status::complete;
        if (count == 0) return bt::Status::infeasible;
        return goal == bt::Goal::best ? bt::Status::optimal : bt::Status::feasible;
    }
};

// BT_SEEDS of them, from BT_FIRST_SEED.
inline auto seeds() {
    const auto setting = [](const char* name, int fallback) {
        const char* text = std::getenv(name);
        return text == nullptr ? fallback : std::stoi(text);
    };
    const int first = setting("BT_FIRST_SEED", 0);
    return std::views::iota(first, first + setting("BT_SEEDS", 10));
}

}  // namespace generated
