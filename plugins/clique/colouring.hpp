// A greedy colouring of the candidates. A clique has at most one vertex of each colour.
#pragma once

#include <array>
#include <bit>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clique {

struct Coloured {
    std::uint16_t vertex, colour;
};

template <std::size_t Words>
class Colouring {
public:
    using Vertices = bt::SmallSet<Words>;

    explicit Colouring(const std::vector<Vertices>& neighbours) : strangers_(Words) {
        for (std::size_t vertex = 0; vertex < neighbours.size(); ++vertex) {
            Vertices excluded = neighbours[vertex];
            excluded.insert(vertex);
            Block& block = strangers_[vertex / 64];
            block.own_word[vertex % 64] = ~excluded.words[vertex / 64];
            for (std::size_t word = 0; word < Words; ++word)
                block.rows[vertex % 64][word] = ~excluded.words[word];
        }
    }

    // Writes the vertices whose colour, from 1, is above `unwanted`, in rising order of colour, and
    // returns how many. The colours before `shade` are in use elsewhere.
    std::size_t operator()(Vertices uncoloured, std::int64_t unwanted, Coloured* out,
                           std::int64_t shade = 1) const {
        const Block* blocks = strangers_.data();
        const auto ignore = [](unsigned /*vertex*/) {};
        for (; shade <= unwanted && !uncoloured.empty(); ++shade)
            take_colour(blocks, uncoloured, ignore);
        Coloured* end = out;
        for (; !uncoloured.empty(); ++shade) {
            take_colour(blocks, uncoloured, [&](unsigned vertex) {
                *end++ = {static_cast<std::uint16_t>(vertex), static_cast<std::uint16_t>(shade)};
            });
        }
        return static_cast<std::size_t>(end - out);
    }

    // Takes out the vertices of one colour, and returns them.
    Vertices next_colour(Vertices& uncoloured) const {
        const Vertices before = uncoloured;
        take_colour(strangers_.data(), uncoloured, [](unsigned /*vertex*/) {});
        return before ^ uncoloured;
    }

private:
    // For 64 vertices, the others that are not their neighbours. Each step of a colouring waits for
    // the word that holds the last vertex, so that word is kept where one instruction finds it.
    struct Block {
        std::array<std::uint64_t, 64> own_word;
        std::array<std::array<std::uint64_t, Words>, 64> rows;
    };

    template <class Use>
    static void take_colour(const Block* blocks, Vertices& uncoloured, const Use& use) {
        std::array<std::uint64_t, Words> open = uncoloured.words;
#pragma GCC unroll 8
        for (unsigned word = 0; word < Words; ++word) {
            for (std::uint64_t rest = open[word]; rest != 0;) {
                const auto bit = static_cast<unsigned>(std::countr_zero(rest));
                uncoloured.words[word] ^= rest & -rest;
                rest &= blocks[word].own_word[bit];
                for (std::size_t later = word + 1; later < Words; ++later)
                    open[later] &= blocks[word].rows[bit][later];
                use(64 * word + bit);
            }
        }
    }

    std::vector<Block> strangers_;
};

}  // namespace clique
