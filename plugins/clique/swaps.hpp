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

// The best of many walks.
template <std::size_t Words>
class LocalSearch {
public:
    using Vertices = bt::SmallSet<Words>;

    LocalSearch(const std::vector<Vertices>& neighbours, const Vertices& all,
                std::int64_t upper_bound)
        : neighbours_(neighbours), all_(all), upper_bound_(upper_bound) {
        for (const Vertices& some : neighbours) degrees_ += some.size();
    }

    // Its patience grows with the edges and the effort, up to some tens of milliseconds. With more
    // effort than before, it goes on from where it gave up.
    Vertices large_clique(std::size_t effort) {
        const std::size_t patience = std::min<std::size_t>(effort * degrees_, 30'000'000);
        while (work_ <= patience && std::ssize(best_) < upper_bound_) {
            bt::throw_if_stopped();
            const std::size_t steps = Swaps<Words>(neighbours_, all_, seeds_()).walk(clique_);
            work_ += (1 + steps) * (30 + clique_.size()) * Words;
            if (clique_.size() <= best_.size()) continue;
            best_ = clique_;
            work_ = 0;
        }
        Vertices vertices;
        for (const std::size_t vertex : best_) vertices.insert(vertex);
        return vertices;
    }

private:
    const std::vector<Vertices>& neighbours_;
    Vertices all_;
    std::int64_t upper_bound_;
    std::size_t degrees_ = 0;
    std::size_t work_ = 0;  // since the best was found
    std::vector<std::size_t> clique_, best_;
    std::mt19937 seeds_;
};

}  // namespace clique
