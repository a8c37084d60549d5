// Eight colours of the greedy colouring at once, for a few candidates that are spread over many
// words. `Colouring` would make a pass over the words for each colour, and mispredict which of them
// are empty. Here each candidate has a byte of a vector, with a bit for each colour that a
// neighbour has taken.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bt/cpu.hpp>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>

#include "colouring.hpp"
#include "row_lookup.hpp"

namespace clique {

// Needs AVX2.
template <std::size_t Words>
class VectorColouring {
public:
    using Vertices = bt::SmallSet<Words>;

    static constexpr std::size_t most_vertices = 32;
    static constexpr std::int64_t colours = 8;

    // As `Colouring` does, with `shade` and the next seven colours. It takes their vertices out of
    // `uncoloured`, and returns the end of what it wrote.
    [[gnu::target(BT_AVX2_FEATURES)]] static Coloured* colour(const Vertices* neighbours,
                                                              std::size_t words,
                                                              Vertices& uncoloured,
                                                              std::int64_t unwanted,
                                                              std::int64_t shade, Coloured* out) {
        List list{};
        const unsigned size = write_list(uncoloured, words, list);
        const __m256i taken =
            taken_colours(neighbours, RowLookup<Words>(list.data(), words), list, size);

        std::int64_t passed = std::clamp(unwanted, shade - 1, shade - 1 + colours) - (shade - 1);
        unsigned rest = _bzhi_u32(beyond(taken, passed), size);
        for (; rest != 0 && passed < colours; ++passed) {
            const unsigned later = rest & beyond(taken, passed + 1);
            for (rest ^= later; rest != 0; rest &= rest - 1)
                *out++ = {list[_tzcnt_u32(rest)], static_cast<std::uint16_t>(shade + passed)};
            rest = later;
        }
        uncoloured = {};
        for (; rest != 0; rest &= rest - 1) uncoloured.insert(list[_tzcnt_u32(rest)]);
        return out;
    }

private:
    // Each word writes this many entries, whether it has them or not, which spares most branches.
    static constexpr std::size_t batch = Words <= 16 ? 4 : 3;
    using List = std::array<std::uint16_t, most_vertices + batch>;

    [[gnu::target(BT_AVX2_FEATURES)]] static unsigned write_list(const Vertices& vertices,
                                                                 std::size_t words, List& list) {
        std::uint16_t* end = list.data();
        for (std::size_t word = 0; word < words; ++word) {
            std::uint64_t rest = vertices.words[word];
            std::uint16_t* next = end;
            end += std::popcount(rest);
            do {
                for (std::size_t count = 0; count < batch; ++count, rest &= rest - 1)
                    *next++ = static_cast<std::uint16_t>(64 * word + _tzcnt_u64(rest));
            } while (rest != 0);
        }
        return static_cast<unsigned>(end - list.data());
    }

    // Each vertex in turn takes the lowest colour that is free for it. No neighbour takes that one
    // later, so it is still the lowest that is free at the end.
    [[gnu::target("avx2")]] static __m256i taken_colours(const Vertices* neighbours,
                                                         const RowLookup<Words>& among,
                                                         const List& list, unsigned size) {
        __m128i low = _mm_setzero_si128();
        __m128i high = _mm_setzero_si128();
        __m128i place = _mm_setzero_si128();
        unsigned index = 0;
        for (; index < std::min(size, 16U); ++index) {
            const __m256i adjacent = among(neighbours[list[index]]);
            const __m128i colour = next_free(low, place);
            low |= colour & _mm256_castsi256_si128(adjacent);
            high |= colour & _mm256_extracti128_si256(adjacent, 1);
        }
        for (; index < size; ++index) {
            const __m256i adjacent = among(neighbours[list[index]]);
            high |= next_free(high, place) & _mm256_extracti128_si256(adjacent, 1);
        }
        return _mm256_set_m128i(high, low);
    }

    // In every byte, the lowest clear bit of the byte at `place`, which moves on by one modulo 16.
    [[gnu::target("avx2")]] static __m128i next_free(__m128i taken, __m128i& place) {
        const __m128i one = _mm_set1_epi8(1);
        const __m128i its = _mm_shuffle_epi8(taken, place);
        place = _mm_add_epi8(place, one);
        return _mm_andnot_si128(its, _mm_add_epi8(its, one));
    }

    // A bit for each vertex that can have none of the first `count` colours.
    [[gnu::target("avx2")]] static unsigned beyond(__m256i taken, std::int64_t count) {
        const __m256i first = _mm256_set1_epi8(static_cast<char>((1 << count) - 1));
        return static_cast<unsigned>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(taken & first, first)));
    }
};

// The same result as `colouring` gives. That takes the first colours, until few vertices are left.
template <std::size_t Words>
[[gnu::target(BT_AVX2_FEATURES), gnu::flatten, gnu::noinline]] std::size_t colour_in_vectors(
    const Colouring<Words>& colouring, const bt::SmallSet<Words>* neighbours,
    bt::SmallSet<Words> rest, std::int64_t unwanted, Coloured* out) {
    using InVectors = VectorColouring<Words>;
    Coloured* end = out;
    std::int64_t shade = 1;
    for (; rest.size() > InVectors::most_vertices; ++shade) {
        if (shade <= unwanted) {
            colouring.next_colour(rest);
        } else {
            end = colouring.write_colour(rest, shade, end);
        }
    }
    for (; !rest.empty(); shade += InVectors::colours)
        end = InVectors::colour(neighbours, colouring.words(), rest, unwanted, shade, end);
    return static_cast<std::size_t>(end - out);
}

}  // namespace clique
#endif
