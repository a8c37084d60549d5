// Local search for a clique, which is also its own move for `improve`. The model offers vertices in
// one order only, so a change to its path can seldom bring in a given vertex.
#pragma once

#include <algorithm>
#include <array>
#include <bt/small_set.hpp>
#include <bt/stop.hpp>
#include <cstdint>
#include <random>
#include <vector>

namespace clique {

// Forces a random vertex in, and then adds vertices, or swaps one for another, for as long as it
// can without taking back one that it has dropped.
template <std::size_t Words>
class Swaps {
public:
    using Vertices = bt::SmallSet<Words>;

    Swaps(const std::vector<Vertices>& neighbours, const Vertices& all, std::uint64_t seed)
        : neighbours_(neighbours), allowed_(all), random_(static_cast<std::uint32_t>(seed)) {}

    // Returns the number of steps.
    std::size_t walk(std::vector<std::size_t>& clique) {
        constexpr std::size_t most_steps = 200;
        for (const std::size_t vertex : clique) allowed_.erase(vertex);
        Vertices next = allowed_;
        std::size_t step = 0;
        for (; step < most_steps && !next.empty(); ++step) {
            const std::size_t vertex = any_of(next);
            std::erase_if(
                clique, [&](std::size_t member) { return !neighbours_[vertex].contains(member); });
            clique.push_back(vertex);
            allowed_.erase(vertex);

            Vertices missing_none = allowed_;
            Vertices missing_one_at_most = allowed_;
            for (const std::size_t member : clique) {
                missing_one_at_most = (missing_one_at_most & neighbours_[member]) | missing_none;
                missing_none = missing_none & neighbours_[member];
            }
            next = missing_none.empty() ? missing_one_at_most : missing_none;
        }
        return step;
    }

private:
    std::size_t any_of(const Vertices& vertices) {
        std::array<std::uint16_t, Vertices::capacity> listed;
        std::size_t count = 0;
        vertices.for_each(
            [&](std::size_t vertex) { listed[count++] = static_cast<std::uint16_t>(vertex); });
        return listed[random_() % count];
    }

    const std::vector<Vertices>& neighbours_;
    Vertices allowed_;
    std::minstd_rand random_;
};

// The best of many walks. Its patience grows with the edges and the effort, up to some tens of
// milliseconds.
template <std::size_t Words>
bt::SmallSet<Words> large_clique(const std::vector<bt::SmallSet<Words>>& neighbours,
                                 const bt::SmallSet<Words>& all, std::int64_t upper_bound,
                                 std::size_t effort) {
    std::size_t degrees = 0;
    for (const bt::SmallSet<Words>& some : neighbours) degrees += some.size();
    const std::size_t patience = std::min<std::size_t>(effort * degrees, 30'000'000);
    std::vector<std::size_t> clique;
    std::vector<std::size_t> best;
    std::mt19937 seeds;
    for (std::size_t work = 0; work <= patience && std::ssize(best) < upper_bound;) {
        bt::throw_if_stopped();
        const std::size_t steps = Swaps<Words>(neighbours, all, seeds()).walk(clique);
        work += (1 + steps) * (30 + clique.size()) * Words;
        if (clique.size() <= best.size()) continue;
        best = clique;
        work = 0;
    }
    bt::SmallSet<Words> vertices;
    for (const std::size_t vertex : best) vertices.insert(vertex);
    return vertices;
}

}  // namespace clique
