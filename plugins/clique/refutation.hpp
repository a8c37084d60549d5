// A vertex of the lowest colour that could beat the best clique needs a neighbour from every colour
// below it. Unit propagation (Li and Quan, 2010) nearly always shows that no clique has them all,
// and does so sooner than a colouring of those neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bt/cpu.hpp>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

#include "colouring.hpp"
#include "row_lookup.hpp"

namespace clique {

// The last colours that fit into 64 places, which are the smallest. A set of their vertices is one
// word, in which each colour is a field of bits, so that a sum or a difference tests all at once.
class LowColours {
public:
    static constexpr std::size_t places = 64;

    // The list must have room for `places` more than the vertices.
    explicit LowColours(std::uint16_t* list) : end_(std::fill_n(list, places, 0)), begun_(end_) {}

    void add(unsigned vertex) { *end_++ = static_cast<std::uint16_t>(vertex); }
    void end_colour() {
        const auto size = static_cast<std::size_t>(end_ - begun_);
        ends_ = (size < places ? ends_ >> size : 0) | last_place;
        begun_ = end_;
    }

    const std::uint16_t* vertices() const { return end_ - places; }

    // Whether no clique has this vertex and one of each colour. `kept(vertex, set)` gives those of
    // the set that are its neighbours.
    template <class Kept>
    bool refute(std::size_t vertex, const Kept& kept) const {
        const std::uint64_t firsts = ends_ << 1;
        const std::uint64_t lasts = ends_ & (ends_ - 1);
        const auto not_empty = [&](std::uint64_t set) {
            return (((set & ~lasts) + ~lasts) | set) & lasts;
        };
        std::uint64_t left = kept(vertex, firsts | -firsts);
        for (std::uint64_t open = lasts; not_empty(left) == lasts;) {
            const std::uint64_t single = open & ~not_empty(left & (left - firsts));
            if (single == 0) return false;
            // Two at a time, which may be the same, spare a loop that would be mispredicted.
            const std::uint64_t before = left;
            for (const int last : {std::countr_zero(single), 63 - std::countl_zero(single)}) {
                const int place = last - std::countl_zero(before << (63 - last));
                left &= kept(vertices()[place], left) | std::uint64_t{1} << place;
                open &= ~(std::uint64_t{1} << last);
            }
        }
        return true;
    }

private:
    static constexpr std::uint64_t last_place = std::uint64_t{1} << (places - 1);

    std::uint16_t* end_;
    const std::uint16_t* begun_;       // where the colour that is being added began
    std::uint64_t ends_ = last_place;  // the last place of each colour, and of what came before
};

// The two ways to keep a vertex's neighbours among 64 listed vertices.
template <std::size_t Words>
struct KeptByBits {
    const bt::SmallSet<Words>* neighbours;
    const std::uint16_t* list;

    std::uint64_t operator()(std::size_t vertex, std::uint64_t set) const {
        std::uint64_t kept = 0;
        for (; set != 0; set &= set - 1) {
            const int place = std::countr_zero(set);
            kept |= std::uint64_t{neighbours[vertex].contains(list[place])} << place;
        }
        return kept;
    }
};

#if defined(__x86_64__)
template <std::size_t Words>
class KeptInVectors {
public:
    [[gnu::target("avx2")]] KeptInVectors(const bt::SmallSet<Words>* neighbours,
                                          const std::uint16_t* list)
        : neighbours_(neighbours), low_(list, Words), high_(list + 32, Words) {}

    [[gnu::target("avx2")]] std::uint64_t operator()(std::size_t vertex, std::uint64_t set) const {
        const auto low =
            static_cast<std::uint32_t>(_mm256_movemask_epi8(low_(neighbours_[vertex])));
        const auto high =
            static_cast<std::uint32_t>(_mm256_movemask_epi8(high_(neighbours_[vertex])));
        return set & (std::uint64_t{high} << 32 | low);
    }

private:
    const bt::SmallSet<Words>* neighbours_;
    RowLookup<Words> low_, high_;
};
#endif

// What `colouring` writes to `out`, less the vertices at its start that are refuted.
template <std::size_t Words, class Kept>
std::span<Coloured> colour_and_refute(const Colouring<Words>& colouring,
                                      const bt::SmallSet<Words>* neighbours,
                                      const bt::SmallSet<Words>& candidates, std::int64_t unwanted,
                                      Coloured* out) {
    std::array<std::uint16_t, LowColours::places + bt::SmallSet<Words>::capacity> list;
    LowColours low(list.data());
    Coloured* const end = out + colouring.listing(candidates, unwanted, out, low);
    if (out == end) return {out, end};
    const Kept kept{neighbours, low.vertices()};
    while (out != end && out->colour == unwanted + 1 && low.refute(out->vertex, kept)) ++out;
    return {out, end};
}

template <std::size_t Words>
[[gnu::flatten, gnu::noinline]] std::span<Coloured> colour_and_refute_by_bits(
    const Colouring<Words>& colouring, const bt::SmallSet<Words>* neighbours,
    const bt::SmallSet<Words>& candidates, std::int64_t unwanted, Coloured* out) {
    return colour_and_refute<Words, KeptByBits<Words>>(colouring, neighbours, candidates, unwanted,
                                                       out);
}

#if defined(__x86_64__)
template <std::size_t Words>
[[gnu::target(BT_AVX2_FEATURES), gnu::flatten, gnu::noinline]] std::span<Coloured>
colour_and_refute_in_vectors(const Colouring<Words>& colouring,
                             const bt::SmallSet<Words>* neighbours,
                             const bt::SmallSet<Words>& candidates, std::int64_t unwanted,
                             Coloured* out) {
    return colour_and_refute<Words, KeptInVectors<Words>>(colouring, neighbours, candidates,
                                                          unwanted, out);
}
#endif

}  // namespace clique
