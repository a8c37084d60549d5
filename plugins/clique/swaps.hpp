// The clique's own move for `improve`. The model offers vertices in one order only, so a change to
// its path can seldom bring in a given vertex.
#pragma once

#include <bt/small_set.hpp>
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

    void walk(std::vector<std::size_t>& clique) {
        constexpr int most_steps = 200;
        for (const std::size_t vertex : clique) allowed_.erase(vertex);
        Vertices next = allowed_;
        for (int step = 0; step < most_steps && !next.empty(); ++step) {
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
    }

private:
    std::size_t any_of(const Vertices& vertices) {
        std::size_t skipped = random_() % vertices.size();
        std::size_t picked = 0;
        vertices.for_each([&](std::size_t vertex) { picked = skipped-- == 0 ? vertex : picked; });
        return picked;
    }

    const std::vector<Vertices>& neighbours_;
    Vertices allowed_;
    std::minstd_rand random_;
};

}  // namespace clique
