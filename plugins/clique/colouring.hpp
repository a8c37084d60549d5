// A greedy colouring of the candidates. A clique has at most one vertex of each colour.
#pragma once

#include <array>
#include <bit>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>

namespace clique {

struct Coloured {
    std::uint16_t vertex, colour;
};

// Writes the vertices whose colour, from 1, is above `unwanted`, in rising order of colour, and
// returns how many. `strangers[v]` holds the other vertices that are not neighbours of v.
template <std::size_t Words>
std::size_t colour(const bt::SmallSet<Words>* strangers, bt::SmallSet<Words> uncoloured,
                   std::int64_t unwanted, Coloured* out) {
    std::size_t size = 0;
    for (std::uint16_t shade = 1; !uncoloured.empty(); ++shade) {
        const std::size_t wanted = shade > unwanted ? 1 : 0;
        std::array<std::uint64_t, Words> open = uncoloured.words;
#pragma GCC unroll 8
        for (std::size_t word = 0; word < Words; ++word) {
            while (open[word] != 0) {
                const std::size_t vertex =
                    64 * word + static_cast<std::size_t>(std::countr_zero(open[word]));
                uncoloured.words[word] ^= open[word] & -open[word];
                for (std::size_t later = word; later < Words; ++later)
                    open[later] &= strangers[vertex].words[later];
                out[size] = {static_cast<std::uint16_t>(vertex), shade};
                size += wanted;
            }
        }
    }
    return size;
}

}  // namespace clique
