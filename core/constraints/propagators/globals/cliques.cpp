// Finds sets of variables in which each pair must differ, and reasons about each set as a whole.
#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/posting.hpp"

namespace bt::cp {

void post_implied(Builder& builder) {
    constexpr std::size_t smallest_clique = 4;
    constexpr std::size_t most_effort = 5'000'000;
    constexpr std::size_t most_members = 20'000;
    builder.set_source(no_source);
    std::map<Var, std::vector<Var>> neighbours;
    for (const auto& [x, y] : std::exchange(builder.differing, {})) {
        if (builder.is_fixed({x}) || builder.is_fixed({y})) continue;
        neighbours[x].push_back(y);
        neighbours[y].push_back(x);
    }
    for (auto& [var, list] : neighbours) {
        std::ranges::sort(list);
        list.erase(std::ranges::unique(list).begin(), list.end());
    }

    // Each pair that no clique has yet is grown, greedily, into one.
    std::set<std::pair<Var, Var>> covered;
    std::size_t effort = 0;
    std::size_t members = 0;
    for (const auto& [first, list] : neighbours) {
        for (const Var second : list) {
            if (effort > most_effort || members > most_members) return;
            if (second < first || covered.contains({first, second})) continue;
            std::vector<View> clique{{first}};
            std::vector<Var> candidates = list;
            for (Var next = second;; next = candidates.front()) {
                clique.push_back({next});
                const std::vector<Var>& others = neighbours.at(next);
                effort += candidates.size() + others.size();
                std::vector<Var> shared;
                std::ranges::set_intersection(candidates, others, std::back_inserter(shared));
                candidates = std::move(shared);
                if (candidates.empty()) break;
            }
            if (clique.size() < smallest_clique) continue;
            for (const View x : clique) {
                for (const View y : clique) {
                    if (x.var < y.var) covered.emplace(x.var, y.var);
                }
            }
            effort += 5 * clique.size() * clique.size();
            members += clique.size();
            post_hall_sets(builder, clique, false);
        }
    }
}

}  // namespace bt::cp
