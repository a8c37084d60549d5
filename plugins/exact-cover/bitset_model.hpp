#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <bt/small_set.hpp>
#include <string>
#include <vector>

#include "filter.hpp"
#include "matrix.hpp"

namespace exact_cover {

// For few items and many clashes. An option is a set of atoms, and each choice filters the list of
// live options into a shorter one.
template <std::size_t Words>
class BitsetModel {
public:
    using Atoms = bt::SmallSet<Words>;
    static constexpr const char* model_name = Words == 2 ? "bitsets-128" : "bitsets-256";
    static constexpr unsigned model_version = 1;

    struct Level {
        Atoms open;        // the primary items that are yet to be covered
        Atoms in_use;      // by live options
        Index begin, end;  // of the live options
    };
    struct State {
        std::vector<Index> lists;
        std::vector<Level> levels;
    };
    using Choice = Index;

    explicit BitsetModel(const Matrix& matrix) : matrix_(matrix) {
        uses_.reserve(matrix.options());
        forbids_.reserve(matrix.options());
        std::vector<Atoms> atoms_of(matrix.items());
        for (Index atom = 0; atom < matrix.item_of_atom.size(); ++atom)
            atoms_of[matrix.item_of_atom[atom]].insert(atom);
        for (Index option = 0; option < matrix.options(); ++option) {
            throw_if_stopped_at(option);
            uses_.emplace_back();
            forbids_.emplace_back();
            for (const Use& use : matrix.uses_of(option)) {
                uses_[option].insert(use.atom);
                forbids_[option] = forbids_[option] | atoms_of[use.item];
                if (use.has_colour()) forbids_[option].erase(use.atom);
            }
        }
    }

    State root() const {
        State s{{}, {Level{}}};
        Level& level = s.levels.back();
        for (Index item = 0; item < matrix_.primaries; ++item) level.open.insert(item);
        for (; level.end < matrix_.options(); ++level.end) {
            s.lists.push_back(level.end);
            level.in_use = level.in_use | uses_[level.end];
        }
        return s;
    }

    static std::size_t bt_heap_bytes(const State& s) {
        return s.lists.capacity() * sizeof(Index) + s.levels.capacity() * sizeof(Level);
    }

    // The options of the first item that has the fewest.
    std::vector<Choice> choices(const State& s) const {
        const Level& level = s.levels.back();
        if (!(level.open - level.in_use).empty()) return {};
        const std::span live(s.lists.data() + level.begin, level.end - level.begin);
        const Column column = scarcest(level.open, live);
        std::vector<Choice> options(column.count);
        Choice* next = options.data();
        const Atoms* uses = uses_.data();
        each_that(
            live, [&](Index option) { return uses[option].contains(column.item); },
            [&](Index option) { *next++ = option; });
        return options;
    }

    static bool promising(const State& /*s*/, Choice /*option*/) { return true; }

    void apply(State& s, Choice chosen) const {
        const Level parent = s.levels.back();
        if (const std::size_t needed = 2 * std::size_t{parent.end} - parent.begin;
            s.lists.size() < needed)
            s.lists.resize(needed);
        const Atoms forbidden = forbids_[chosen];
        const Atoms* uses = uses_.data();
        Index* const begin = s.lists.data() + parent.end;
        Index* end = begin;
        Atoms in_use;
        each_that(
            std::span(s.lists.data() + parent.begin, begin),
            [&](Index option) { return (uses[option] & forbidden).empty(); },
            [&](Index option) {
                in_use = in_use | uses[option];
                *end++ = option;
            });
        s.levels.push_back({parent.open - forbidden, in_use, parent.end,
                            parent.end + static_cast<Index>(end - begin)});
    }

    static void undo(State& s, Choice /*chosen*/) { s.levels.pop_back(); }
    static bool complete(const State& s) { return s.levels.back().open.empty(); }

    // The live options are those that keep to these atoms.
    static Atoms key(const State& s) { return s.levels.back().open | s.levels.back().in_use; }

    std::string print_choice(const State& /*s*/, Choice option) const {
        return matrix_.text_of(option);
    }

private:
    struct Column {
        std::size_t item, count;
    };

    // Counts for all items at once, each bit of the counts in a set of its own.
    Column scarcest(const Atoms& open, std::span<const Index> live) const {
        std::array<Atoms, 3> bits{};
        Atoms overflowed;
        for (const Index option : live) {
            Atoms carry = uses_[option];
            for (Atoms& bit : bits) carry = std::exchange(bit, bit ^ carry) & carry;
            overflowed = overflowed | carry;
        }
        Atoms least = open - overflowed;
        if (least.empty()) return scarcest_of_many(open, live);
        std::size_t count = 0;
        for (std::size_t place = bits.size(); place-- > 0;) {
            const bool all_have_it = (least - bits[place]).empty();
            count = 2 * count + (all_have_it ? 1 : 0);
            if (!all_have_it) least = least - bits[place];
        }
        return {least.first(), count};
    }

    Column scarcest_of_many(const Atoms& open, std::span<const Index> live) const {
        std::array<Index, Atoms::capacity> counts{};
        for (const Index option : live)
            uses_[option].for_each([&](std::size_t atom) { ++counts[atom]; });
        Column least{0, SIZE_MAX};
        open.for_each([&](std::size_t item) {
            if (counts[item] < least.count) least = {item, counts[item]};
        });
        return least;
    }

    const Matrix& matrix_;
    std::vector<Atoms> uses_, forbids_;  // by option
};

}  // namespace exact_cover
