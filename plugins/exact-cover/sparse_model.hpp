#pragma once

#include <algorithm>
#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "filter.hpp"
#include "matrix.hpp"
#include "scarcity_tree.hpp"

namespace exact_cover {

// For a matrix of any size. A long column is a sparse set: its live options are at the front, and
// one leaves by changing places with the last, so `undo` has only to put the length back. A short
// column is quicker to read whole than to keep in order, so it only has its length kept, and not
// even that if its item is secondary.
class SparseModel {
public:
    static constexpr const char* model_name = "sparse-sets";
    static constexpr unsigned model_version = 1;

    struct Entry {
        Index option, atom;
        Index link;  // in a long column
    };
    struct State {
        std::vector<Entry> long_columns;   // side by side
        std::vector<Index> places;         // of each link's entry there
        std::vector<Index> lengths;        // by item, with `closed` unless it is an open primary
        std::vector<std::uint16_t> live;   // by option
        std::vector<Index> claims;         // by item: the chosen options that give it a colour
        std::vector<std::uint64_t> atoms;  // a bit for each that a chosen option uses
        std::vector<Index> removed;        // options, in order
        std::vector<Index> marks;          // for each choice, how many had been removed before it
        ScarcityTree tree;                 // only with many primary items, and likewise the next
        std::vector<Index> scarcest;       // the item, at the root and after each choice
        Index removals = 0;
        Index open = 0;  // primary items
        bool dead = false;
    };
    using Choice = Index;

    explicit SparseModel(const Matrix& matrix);

    State root() const { return root_; }
    static std::size_t bt_heap_bytes(const State& s);

    // The options of the first item that has the fewest.
    std::vector<Choice> choices(const State& s) const {
        if (s.dead) return {};
        const Index item = has_tree_ ? s.scarcest[s.marks.size()] : scarcest(s);
        std::vector<Choice> options(s.lengths[item]);
        Choice* next = options.data();
        const Column column = columns_[item];
        if (column.is_long()) {
            for (const Entry& entry : std::span(&s.long_columns[column.begin], options.size()))
                *next++ = entry.option;
            std::ranges::sort(options);  // `undo` leaves a column in another order
        } else {
            each_that(
                std::span(&short_columns_[column.begin], column.size),
                [&](const Entry& entry) { return s.live[entry.option] != 0; },
                [&](const Entry& entry) { *next++ = entry.option; });
        }
        return options;
    }

    static bool promising(const State& /*s*/, Choice /*option*/) { return true; }

    void apply(State& s, Choice chosen) const {
        s.marks.push_back(s.removals);
        for (const Use& use : matrix_.uses_of(chosen)) {
            if (!use.has_colour() || s.claims[use.item]++ == 0) toggle(s, use);
            s.open -= use.item < matrix_.primaries ? 1U : 0U;
        }
        for (const Use& use : matrix_.uses_of(chosen)) {
            if (!use.has_colour() || s.claims[use.item] == 1) remove_clashes(s, use);
            if (s.dead) return;
        }
        if (has_tree_) find_scarcest(s);
    }

    void undo(State& s, Choice chosen) const {
        Index* const lengths = s.lengths.data();
        for (const Index option :
             std::span(s.removed.data() + s.marks.back(), s.removals - s.marks.back())) {
            s.live[option] = 1;
            for (const Index item :
                 std::span(&linked_items_[rows_[option].begin], rows_[option].size))
                ++lengths[item];
        }
        s.removals = s.marks.back();
        s.marks.pop_back();
        s.dead = false;
        for (const Use& use : matrix_.uses_of(chosen)) {
            if (!use.has_colour() || --s.claims[use.item] == 0) toggle(s, use);
            s.open += use.item < matrix_.primaries ? 1U : 0U;
        }
        if (has_tree_) reopen(s, chosen);
    }

    static bool complete(const State& s) { return s.open == 0; }
    static const std::vector<std::uint64_t>& key(const State& s) { return s.atoms; }

    std::string print_choice(const State& /*s*/, Choice option) const {
        return matrix_.text_of(option);
    }

private:
    static constexpr Index closed = 1U << 31;
    static constexpr Index longest_short_column = 192;
    // Up to here, reading every open item at each node costs about what keeping a tree does.
    static constexpr Index most_items_to_scan = 2048;

    struct Column {
        Index begin, size;
        bool is_long() const { return size > longest_short_column; }
    };
    // An option's links to the items whose lengths are kept, those with long columns first.
    struct Row {
        Index begin, size, long_ones;
    };

    void toggle(State& s, Use use) const {
        s.atoms[use.atom / 64] ^= std::uint64_t{1} << use.atom % 64;
        s.lengths[use.item] ^= use.item < matrix_.primaries ? closed : 0;
    }

    void remove_clashes(State& s, Use taken) const {
        const Column column = columns_[taken.item];
        if (!column.is_long()) {
            const Index spared = taken.has_colour() ? taken.atom : UINT32_MAX;
            each_that(
                std::span(&short_columns_[column.begin], column.size),
                [&](const Entry& entry) {
                    return (s.live[entry.option] & (entry.atom != spared ? 1 : 0)) != 0;
                },
                [&](const Entry& entry) { remove(s, entry.option); });
            return;
        }
        // From the end, so that what changes places has been seen.
        for (Index at = column.begin + s.lengths[taken.item] % closed;
             at-- > column.begin && !s.dead;) {
            if (taken.clashes_with(s.long_columns[at].atom)) remove(s, s.long_columns[at].option);
        }
    }

    void remove(State& s, Index option) const {
        const Row row = rows_[option];
        const Index* const items = linked_items_.data();
        Index* const lengths = s.lengths.data();
        s.live[option] = 0;
        s.removed[s.removals++] = option;
        Index least = closed;
        for (Index link = row.begin; link != row.begin + row.size; ++link)
            least = std::min(least, --lengths[items[link]]);
        s.dead |= least == 0;
        for (Index link = row.begin; link != row.begin + row.long_ones; ++link) {
            const Index last = columns_[items[link]].begin + lengths[items[link]] % closed;
            const Index place = s.places[link];
            s.places[s.long_columns[last].link] = place;
            s.places[link] = last;
            std::swap(s.long_columns[place], s.long_columns[last]);
        }
    }

    // Bring the tree up to date after `apply` and `undo`. The lengths of a dead state are never
    // read before `undo` restores them, so the tree is not told of those.
    void find_scarcest(State& s) const;
    void reopen(State& s, Index chosen) const;

    // No open item is without options, so the first that has one will do.
    Index scarcest(const State& s) const {
        const Index* const lengths = s.lengths.data();
        std::uint64_t least = UINT64_MAX;  // the length above the item
        for (Index base = 0; base < matrix_.primaries; base += 64) {
            std::uint64_t open = ~s.atoms[base / 64];
            if (matrix_.primaries - base < 64)
                open &= (std::uint64_t{1} << (matrix_.primaries - base)) - 1;
            for (; open != 0; open &= open - 1) {
                const Index item = base + static_cast<Index>(std::countr_zero(open));
                if (lengths[item] == 1) return item;
                least = std::min(least, std::uint64_t{lengths[item]} << 32 | item);
            }
        }
        return static_cast<Index>(least);
    }

    const Matrix& matrix_;
    bool has_tree_;
    std::vector<Column> columns_;
    std::vector<Entry> short_columns_;
    std::vector<Row> rows_;
    std::vector<Index> linked_items_;
    State root_;
};

}  // namespace exact_cover
