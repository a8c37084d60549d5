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

    explicit Colouring(const std::vector<Vertices>& neighbours)
        : strangers_(Words), used_words_((neighbours.size() + 63) / 64) {
        for (std::size_t vertex = 0; vertex < neighbours.size(); ++vertex) {
            Vertices excluded = neighbours[vertex];
            excluded.insert(vertex);
            Block& block = strangers_[vertex / 64];
            block.own_word[vertex % 64] = ~excluded.words[vertex / 64];
            for (std::size_t word = 0; word < Words; ++word)
                block.rows[vertex % 64][word] = ~excluded.words[word];
        }
    }

    // Those that it looks at. Up to 16, the loops gain more by having a fixed length.
    std::size_t words() const { return Words <= 16 ? Words : used_words_; }

    // Writes the vertices whose colour, from 1, is above `unwanted`, in rising order of colour, and
    // returns how many. The colours before `shade` are in use elsewhere.
    std::size_t operator()(Vertices uncoloured, std::int64_t unwanted, Coloured* out,
                           std::int64_t shade = 1) const {
        Unlisted unlisted;
        return static_cast<std::size_t>(colour_from<0>(uncoloured, unwanted, shade, out, unlisted) -
                                        out);
    }

    // The same, and tells `low` of each vertex and each end of an unwanted colour.
    template <class Low>
    std::size_t listing(Vertices uncoloured, std::int64_t unwanted, Coloured* out, Low& low) const {
        return static_cast<std::size_t>(colour_from<0>(uncoloured, unwanted, 1, out, low) - out);
    }

    // Takes out the vertices of one colour, writes them, and returns the end of what it wrote.
    // No vertex is in a word before `First`.
    template <unsigned First = 0>
    Coloured* write_colour(Vertices& uncoloured, std::int64_t shade, Coloured* out) const {
        take_colour<First>(uncoloured, [&](unsigned vertex) {
            *out++ = {static_cast<std::uint16_t>(vertex), static_cast<std::uint16_t>(shade)};
        });
        return out;
    }

    // Takes out the vertices of one colour, and returns them.
    Vertices next_colour(Vertices& uncoloured) const {
        const Vertices before = uncoloured;
        take_colour<0>(uncoloured, [](unsigned /*vertex*/) {});
        return before ^ uncoloured;
    }

private:
    struct Unlisted {
        static void add(unsigned /*vertex*/) {}
        static void end_colour() {}
    };

    // For 64 vertices, the others that are not their neighbours. Each step of a colouring waits for
    // the word that holds the last vertex, so that word is kept where one instruction finds it.
    struct Block {
        std::array<std::uint64_t, 64> own_word;
        std::array<std::array<std::uint64_t, Words>, 64> rows;
    };

    // Each colour takes the first vertex that is left, so the words run out in turn. A small set
    // has code for each first word, which never looks at those before it.
    template <unsigned First, class Low>
    Coloured* colour_from(Vertices& uncoloured, std::int64_t unwanted, std::int64_t shade,
                          Coloured* out, Low& low) const {
        constexpr bool by_word = Words <= 8;
        const auto goes_on = [&] {
            return by_word ? uncoloured.words[First] != 0 : !uncoloured.empty();
        };
        for (; shade <= unwanted && goes_on(); ++shade) {
            take_colour<First>(uncoloured, [&](unsigned vertex) { low.add(vertex); });
            low.end_colour();
        }
        for (; goes_on(); ++shade) out = write_colour<First>(uncoloured, shade, out);
        if constexpr (by_word && First + 1 < Words) {
            return colour_from<First + 1>(uncoloured, unwanted, shade, out, low);
        } else {
            return out;
        }
    }

    template <unsigned First, class Use>
    void take_colour(Vertices& uncoloured, const Use& use) const {
        const Block* const blocks = strangers_.data();
        const std::size_t end = words();
        std::array<std::uint64_t, Words> open = uncoloured.words;
#pragma GCC unroll 8
        for (unsigned word = First; word < end; ++word) {
            for (std::uint64_t rest = open[word]; rest != 0;) {
                const auto bit = static_cast<unsigned>(std::countr_zero(rest));
                uncoloured.words[word] ^= rest & -rest;
                rest &= blocks[word].own_word[bit];
                for (std::size_t later = word + 1; later < end; ++later)
                    open[later] &= blocks[word].rows[bit][later];
                use(64 * word + bit);
            }
        }
    }

    std::vector<Block> strangers_;
    std::size_t used_words_;
};

}  // namespace clique
