// A clique has at most one vertex of each colour. Often it cannot have a further vertex together
// with one of each of a few colours, and unit propagation shows that (Li and Quan, 2010). Those
// colours then absorb the vertex: it adds nothing to the bound.
#pragma once

#include <algorithm>
#include <array>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "colouring.hpp"

namespace clique {

template <std::size_t Words>
class Absorption {
public:
    using Vertices = bt::SmallSet<Words>;

    static constexpr std::size_t most_colours = std::min<std::size_t>(Vertices::capacity, 512);

    Absorption() {}  // NOLINT(modernize-use-equals-default): that could clear the arrays

    void add_colour(const Vertices& vertices) { free_[free_count_++].vertices = vertices; }

    // If it succeeds, the colours that it needed absorb no other vertex.
    bool absorb(std::size_t vertex, const Vertices* neighbours) {
        Vertices allowed = neighbours[vertex];
        std::array<std::uint16_t, most_colours> open;
        std::size_t open_count = free_count_;
        std::iota(open.begin(), open.begin() + open_count, 0);
        std::size_t forced_count = 0;
        for (std::size_t before = SIZE_MAX; open_count != before;) {
            before = std::exchange(open_count, 0);
            for (const std::uint16_t colour : std::span(open.data(), before)) {
                const Vertices left = free_[colour].vertices & allowed;
                const std::size_t size = left.size();
                if (size > 1) {
                    open[open_count++] = colour;
                } else if (size == 1) {
                    const Vertices& kept = neighbours[left.first()];
                    excluded_[forced_count].vertices = allowed - kept;
                    forced_[forced_count++] = colour;
                    allowed = allowed & kept;
                } else {
                    use_up(colour, forced_count);
                    return true;
                }
            }
        }
        return false;
    }

private:
    // A set that is not cleared when it is made.
    union Slot {
        Slot() {}
        Vertices vertices;
    };

    // The colour that has no vertex left, and those whose forced vertices led to that.
    void use_up(std::size_t emptied, std::size_t forced_count) {
        Vertices to_explain = std::exchange(free_[emptied].vertices, {});
        while (forced_count-- > 0) {
            if ((to_explain & excluded_[forced_count].vertices).empty()) continue;
            to_explain = to_explain | std::exchange(free_[forced_[forced_count]].vertices, {});
        }
        const auto is_used = [](const Slot& slot) { return slot.vertices.empty(); };
        free_count_ -= std::ranges::remove_if(std::span(free_.data(), free_count_), is_used).size();
    }

    std::array<Slot, most_colours> free_;
    std::size_t free_count_ = 0;
    // In the order of propagation: a colour with one vertex left, and what that vertex ruled out.
    std::array<std::uint16_t, most_colours> forced_;
    std::array<Slot, most_colours> excluded_;
};

// As `Colouring` does, except that the first `absorbing` colours take in what further vertices they
// can. Those are written as having the last of these colours.
template <std::size_t Words>
std::size_t colour_and_absorb(const Colouring<Words>& colouring,
                              const bt::SmallSet<Words>* neighbours, bt::SmallSet<Words> rest,
                              std::int64_t absorbing, std::int64_t unwanted, Coloured* out) {
    if (absorbing < 3 || std::cmp_greater(absorbing, Absorption<Words>::most_colours))
        return colouring(rest, unwanted, out);
    Absorption<Words> absorption;
    Coloured* end = out;
    const auto write = [&](std::size_t vertex, std::int64_t shade) {
        *end++ = {static_cast<std::uint16_t>(vertex), static_cast<std::uint16_t>(shade)};
    };
    for (std::int64_t shade = 1; shade <= absorbing && !rest.empty(); ++shade) {
        const bt::SmallSet<Words> coloured = colouring.next_colour(rest);
        absorption.add_colour(coloured);
        if (shade > unwanted) coloured.for_each([&](std::size_t vertex) { write(vertex, shade); });
    }
    // A failure costs the most, and after a few, hardly any vertex succeeds.
    int failures_left = 4;
    bt::SmallSet<Words>(rest).for_each([&](std::size_t vertex) {
        if (failures_left == 0) return;
        if (!absorption.absorb(vertex, neighbours)) {
            --failures_left;
            return;
        }
        rest.erase(vertex);
        if (absorbing > unwanted) write(vertex, absorbing);
    });
    return static_cast<std::size_t>(end - out) + colouring(rest, unwanted, end, absorbing + 1);
}

}  // namespace clique
