#include "search/improve/recombination.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "search/tables/hash.hpp"

namespace bt::search {
namespace {

struct Stretch {
    std::size_t from, end;
};

// One ends where both have made the same choices in some order, or go on alike for a while.
std::vector<Stretch> differing_stretches(std::span<const bt_step> a, std::span<const bt_step> b) {
    constexpr std::size_t a_while = 4;
    const auto hash = [](const bt_step& step) {
        return hash_of({reinterpret_cast<const char*>(&step.id), sizeof step.id});
    };
    std::vector<Stretch> stretches;
    std::uint64_t imbalance = 0;
    for (std::size_t depth = 0; depth < std::min(a.size(), b.size()); ++depth) {
        if (a[depth].id == b[depth].id) continue;
        if (imbalance == 0 || depth >= stretches.back().end + a_while) {
            stretches.push_back({depth, 0});
            imbalance = 0;
        }
        imbalance += hash(a[depth]) - hash(b[depth]);
        stretches.back().end = depth + 1;
    }
    return stretches;
}

void take_if_better(PathTrial& trial, std::span<const bt_step> other, Stretch stretch) {
    if (stretch.end > trial.steps().size() || trial.begin(stretch.from) == nullptr) return;
    std::ranges::copy(other.subspan(stretch.from, stretch.end - stretch.from),
                      trial.wanted().data() + stretch.from);
    if (trial.finish(stretch.end, Repair::replace, trial.gain()) > trial.gain()) trial.accept();
}

}  // namespace

void take_better_stretches(PathTrial& trial, std::span<const bt_step> other) {
    // A stretch may fit only together with its neighbours.
    constexpr std::size_t most_together = 6;
    const std::vector<Stretch> stretches = differing_stretches(trial.steps(), other);
    for (std::size_t together = 1; together <= most_together; ++together) {
        for (std::size_t first = 0; first + together <= stretches.size(); ++first)
            take_if_better(trial, other,
                           {stretches[first].from, stretches[first + together - 1].end});
    }
}

void relink_towards(PathTrial& trial, std::span<const bt_step> other, Random& random) {
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> places;  // the last first
    for (std::size_t depth = other.size(); depth-- > 0;) places[other[depth].id].push_back(depth);
    std::vector<std::pair<double, bt_step>> placed;
    const double weight = 0.35 + 0.3 * random.fraction();
    for (const bt_step& step : trial.steps()) {
        std::vector<std::size_t>& there = places[step.id];
        const auto here = static_cast<double>(placed.size());
        placed.emplace_back(
            there.empty() ? here : here + weight * (static_cast<double>(there.back()) - here),
            step);
        if (!there.empty()) there.pop_back();
    }
    std::ranges::stable_sort(placed, {}, &std::pair<double, bt_step>::first);
    if (trial.begin(0) == nullptr) return;
    std::ranges::transform(placed, trial.wanted().begin(), &std::pair<double, bt_step>::second);
    if (trial.finish(placed.size(), Repair::defer, no_gain)) trial.accept();
}

}  // namespace bt::search
