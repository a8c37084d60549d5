#pragma once

#include <bt/stop.hpp>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

namespace exact_cover {

using Index = std::uint32_t;  // of an item, an option or a use, from 0

inline constexpr std::size_t most_items = 1'000'000;
inline constexpr std::size_t most_options = 5'000'000;
inline constexpr std::size_t most_uses = 20'000'000;

// For a loop over the options, which may take seconds.
inline void throw_if_stopped_at(Index option) {
    if (option % 1024 == 1023) bt::throw_if_stopped();
}

// An option's use of an item. Each item is an atom, and so is each colour that an item is given.
struct Use {
    Index item;
    Index atom;  // the item itself when there is no colour

    bool has_colour() const { return atom != item; }
    bool clashes_with(Index other_atom) const { return !has_colour() || other_atom != atom; }
};

struct Matrix {
    std::vector<std::string> names;  // of the items, the primary ones first
    Index primaries = 0;
    std::vector<Index> item_of_atom;
    std::vector<Use> uses;
    std::vector<Index> starts{0};  // of each option's uses, and then their end
    // The options as written, end to end. Growing a vector this large would hold up a stop.
    std::deque<char> texts;
    std::vector<std::ptrdiff_t> text_starts{0};

    Index items() const { return static_cast<Index>(names.size()); }
    Index options() const { return static_cast<Index>(starts.size() - 1); }
    std::span<const Use> uses_of(Index option) const {
        return {uses.data() + starts[option], uses.data() + starts[option + 1]};
    }
    std::string text_of(Index option) const {
        return {texts.begin() + text_starts[option], texts.begin() + text_starts[option + 1]};
    }

    // How many options use each item.
    std::vector<Index> column_lengths() const {
        std::vector<Index> lengths(items());
        for (std::size_t use = 0; use < uses.size(); ++use) {
            if (use % 1048576 == 1048575) bt::throw_if_stopped();
            ++lengths[uses[use].item];
        }
        return lengths;
    }
};

}  // namespace exact_cover
