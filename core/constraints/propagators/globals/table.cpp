// The variables take the values of one of the rows.
// As in Compact-Table, a bit for each row says whether it is still possible.
#include <algorithm>
#include <bt/stop.hpp>
#include <map>
#include <numeric>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// An entry is one value of one column.
class CompactTable final : public Propagator {
public:
    CompactTable(Builder& builder, std::span<const View> variables, std::span<const Value> rows)
        : words_(words_for(rows.size() / variables.size())), live_(builder.new_cells(words_, 0)) {
        std::size_t slots = 0;
        for (const View x : variables) {
            const std::size_t words = words_for(as_index(builder.width(x)));
            columns_.push_back({x, builder.min(x), slots, words});
            slot_columns_.resize(slots += words, static_cast<std::uint32_t>(columns_.size() - 1));
        }
        seen_ = builder.new_cells(slots, 0);
        builder.grow(2 * sizeof(std::uint32_t) * (rows.size() + 64 * slots));
        Lists<Rows>::Entries supports;
        std::vector<std::uint32_t> latest(64 * slots);  // by entry: past its last place there
        std::size_t distinct = 0;
        entries_.reserve(rows.size());
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const std::size_t row = index / columns_.size();
            const Column& column = columns_[index % columns_.size()];
            const std::size_t entry = 64 * column.slot + as_index(rows[index] - column.base);
            entries_.push_back(static_cast<std::uint32_t>(entry));
            if (index % 65'536 == 0) throw_if_stopped();
            std::uint32_t& end = latest[entry];
            if (end == 0) ++distinct;
            if (end == 0 || supports[end - 1].second.word != row / 64) {
                builder.grow(4 * sizeof(Rows));
                supports.push_back({entries_.back(), {0, row / 64}});
                end = static_cast<std::uint32_t>(supports.size());
            }
            supports[end - 1].second.bits |= bit_at(row);
            builder.cell(live_ + row / 64) |= static_cast<Value>(bit_at(row));
            builder.cell(seen_ + entry / 64) |= static_cast<Value>(bit_at(entry));
        }
        supports_ = Lists<Rows>(64 * slots, supports);
        few_rows_ =
            words_ == 1 ? 0 : distinct * std::min<std::size_t>(words_, 8) / (2 * columns_.size());
    }

    bool propagate(Store& store) const override {
        const std::span<std::uint64_t> live = store.scratch<std::uint64_t>(0, 2 * words_);
        const std::span<std::uint64_t> domains =
            store.scratch<std::uint64_t>(1, 2 * slot_columns_.size());
        for (std::size_t word = 0; word < words_; ++word) live[word] = store.word(live_ + word);
        const Column* only_changed = nullptr;
        std::size_t changed = 0;
        for (const Column& column : columns_) {
            if (!drop_rows(store, column, live, domains)) continue;
            only_changed = changed++ == 0 ? &column : nullptr;
        }
        if (changed == 0) return true;
        std::size_t count = 0;
        bool has_lost_rows = false;
        for (std::size_t word = 0; word < words_; ++word) {
            if (live[word] != 0) count += words_ == 1 ? 1 : as_index(count_bits(live[word]));
            if (live[word] == store.word(live_ + word)) continue;
            store.set_word(live_ + word, live[word]);
            has_lost_rows = true;
        }
        if (count == 0) return store.fail(Lazily(supports_.size()));
        return !has_lost_rows ||
               drop_values(store, live, domains, only_changed, count <= few_rows_);
    }

    // Each row of the entry has lost another of its values. One such value often covers many rows.
    void explain(Explanation& why, Literal /*literal*/, std::uint32_t removed) const override {
        const std::size_t slots = slot_columns_.size();
        const std::span<std::uint64_t> marks = why.scratch_words(3 * slots);
        std::ranges::fill(marks, 0);
        const Marks known{marks.first(slots), marks.subspan(slots, slots), marks.last(slots)};
        if (removed == supports_.size()) {
            for (std::size_t row = 0; row < entries_.size() / columns_.size(); ++row)
                cover(why, row, removed, known);
            return;
        }
        for (const Rows& rows : supports_[removed]) {
            for (const unsigned place : Bits(rows.bits))
                cover(why, 64 * rows.word + place, removed, known);
        }
    }

private:
    // Its entries are the bits of `words` slots.
    struct Column {
        View view;
        Value base;
        std::size_t slot, words;
    };
    struct Rows {
        std::uint64_t bits;
        std::size_t word;
    };
    // Sets of entries. One is `used` if it is in the reason, or needs no place there.
    struct Marks {
        std::span<std::uint64_t> examined, absent, used;
    };

    static Value first_value(const Column& column, std::size_t slot) {
        return column.base + as_value(64 * (slot - column.slot));
    }

    // True if the column has changed. The second half of `live` is spare.
    bool drop_rows(Store& store, const Column& column, std::span<std::uint64_t> live,
                   std::span<std::uint64_t> domains) const {
        const std::size_t end = column.slot + column.words;
        bool has_changed = false;
        for (std::size_t slot = column.slot; slot < end; ++slot) {
            const std::uint64_t seen = store.word(seen_ + slot);
            domains[slot] = seen == 0 ? 0 : store.mask(column.view, first_value(column, slot));
            has_changed = has_changed || domains[slot] != seen;
        }
        if (!has_changed) return false;
        int balance = 0;
        for (std::size_t slot = column.slot; slot < end; ++slot)
            balance += 2 * count_bits(domains[slot]) - count_bits(store.word(seen_ + slot));
        const bool by_kept = balance < 0;
        const std::span<std::uint64_t> found = live.last(words_);
        std::ranges::fill(found, 0);
        for (std::size_t slot = column.slot; slot < end; ++slot) {
            const std::uint64_t lost = store.word(seen_ + slot) & ~domains[slot];
            for (const unsigned place : Bits(by_kept ? domains[slot] : lost)) {
                for (const Rows& rows : supports_[64 * slot + place]) found[rows.word] |= rows.bits;
            }
            if (lost != 0) store.set_word(seen_ + slot, domains[slot]);
        }
        for (std::size_t word = 0; word < words_; ++word)
            live[word] &= by_kept ? found[word] : ~found[word];
        store.charge(words_);
        return true;
    }

    // With few rows left, it is quicker to read them than to seek one for each value. The second
    // half of `domains` is spare.
    bool drop_values(Store& store, std::span<const std::uint64_t> live,
                     std::span<std::uint64_t> domains, const Column* skipped, bool by_rows) const {
        const std::span<std::uint64_t> supported = domains.last(slot_columns_.size());
        if (by_rows) {
            std::ranges::fill(supported, 0);
            for (std::size_t word = 0; word < words_; ++word) {
                for (const unsigned place : Bits(live[word])) {
                    for (const std::uint32_t entry : entries_of(64 * word + place))
                        supported[entry / 64] |= bit_at(entry);
                }
            }
        }
        const auto is_live = [&](const Rows& rows) { return (live[rows.word] & rows.bits) != 0; };
        for (const Column& column : columns_) {
            if (&column == skipped || store.is_fixed(column.view)) continue;
            for (std::size_t slot = column.slot; slot < column.slot + column.words; ++slot) {
                std::uint64_t lost = by_rows ? domains[slot] & ~supported[slot] : 0;
                for (const unsigned place : Bits(by_rows ? 0 : domains[slot])) {
                    if (std::ranges::none_of(supports_[64 * slot + place], is_live))
                        lost |= bit_at(place);
                }
                if (lost == 0) continue;
                store.set_word(seen_ + slot, domains[slot] & ~lost);
                if (!store.remove_all(
                        column.view, first_value(column, slot), lost, [&](Value value) {
                            return Lazily(64 * column.slot + as_index(value - column.base));
                        }))
                    return false;
            }
        }
        return true;
    }

    std::span<const std::uint32_t> entries_of(std::size_t row) const {
        return std::span(entries_).subspan(row * columns_.size(), columns_.size());
    }

    void cover(Explanation& why, std::size_t row, std::uint32_t removed, const Marks& marks) const {
        const auto has = [](std::span<const std::uint64_t> set, std::uint32_t entry) {
            return (set[entry / 64] & bit_at(entry)) != 0;
        };
        const auto view_and_value = [&](std::uint32_t entry) {
            const Column& column = columns_[slot_columns_[entry / 64]];
            return std::pair(column.view, column.base + as_value(entry - 64 * column.slot));
        };
        std::uint32_t best = removed;
        for (const std::uint32_t entry : entries_of(row)) {
            if (entry == removed) continue;
            if (!has(marks.examined, entry)) {
                const auto [x, value] = view_and_value(entry);
                marks.examined[entry / 64] |= bit_at(entry);
                if (why.contains(x, value)) continue;
                marks.absent[entry / 64] |= bit_at(entry);
                if (!why.root_contains(x, value)) marks.used[entry / 64] |= bit_at(entry);
            }
            if (has(marks.used, entry)) return;
            if (has(marks.absent, entry) &&
                (best == removed || supports_[entry].size() > supports_[best].size()))
                best = entry;
        }
        marks.used[best / 64] |= bit_at(best);
        const auto [x, value] = view_and_value(best);
        why.add_not_equal(x, value);
    }

    std::vector<Column> columns_;
    std::vector<std::uint32_t> slot_columns_;
    std::vector<std::uint32_t> entries_;  // of each row
    Lists<Rows> supports_;                // by entry
    std::size_t words_;
    std::size_t few_rows_ = 0;
    Cell live_;
    Cell seen_ = 0;  // the entries that `live_` allows for
};

// Views of one variable agree on its value.
bool is_possible(const Builder& builder, std::span<const View> variables,
                 std::span<const std::size_t> firsts, std::span<const Value> row) {
    const auto own_value = [&](std::size_t column) {
        const Value value = row[column] - variables[column].offset;
        return (variables[column].var & 1) != 0 ? -value : value;
    };
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (!builder.contains(variables[column], row[column]) ||
            own_value(column) != own_value(firsts[column]))
            return false;
    }
    return true;
}

}  // namespace

void post_rows(Builder& builder, std::span<const View> variables, std::span<const Value> rows) {
    const std::size_t arity = variables.size();
    std::map<Var, std::size_t> first_columns;
    std::vector<std::size_t> firsts(arity);
    for (std::size_t column = 0; column < arity; ++column)
        firsts[column] = first_columns.emplace(variables[column].var >> 1, column).first->second;
    std::vector<std::span<const Value>> possible;
    for (std::size_t first = 0; first < rows.size(); first += arity) {
        throw_if_stopped();
        if (is_possible(builder, variables, firsts, rows.subspan(first, arity)))
            possible.push_back(rows.subspan(first, arity));
    }
    if (possible.empty()) throw Contradiction{};

    std::vector<View> views;
    std::vector<std::vector<Value>> columns;
    for (std::size_t column = 0; column < arity; ++column) {
        if (firsts[column] != column) continue;
        builder.grow(2 * sizeof(Value) * possible.size());
        std::vector<Value> cells(possible.size());
        std::ranges::transform(possible, cells.begin(), [&](auto row) { return row[column]; });
        std::vector<Value> values = cells;
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        View x = variables[column];
        builder.require_one_of(x, values);
        if (values.size() == 1) continue;
        // Values that are far apart are replaced by their ranks.
        if (builder.width(x) > 256 + 4 * std::ssize(values)) {
            x = builder.new_integer(0, std::ssize(values) - 1);
            post_constant_element(builder, variables[column], x, values);
            for (Value& cell : cells)
                cell = std::ranges::lower_bound(values, cell) - values.begin();
        }
        views.push_back(x);
        columns.push_back(std::move(cells));
    }
    if (views.size() < 2) return;

    std::vector<Value> kept;
    kept.reserve(possible.size() * views.size());
    for (std::size_t row = 0; row < possible.size(); ++row) {
        for (const std::vector<Value>& cells : columns) kept.push_back(cells[row]);
    }
    if (builder.keeps_rows()) add_rows_of_table(builder, views, columns);
    std::size_t cost = 6;
    for (const View x : views) {
        builder.enumerate(x, as_index(builder.width(x)));
        cost += 2 + as_index(builder.width(x)) / 2;
    }
    builder.add(std::make_unique<CompactTable>(builder, views, kept),
                {Priority::linear, cost, true});
    for (const View x : views) builder.on_domain(x);
}

void Table::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    if (rows == 0) throw Contradiction{};
    if (!variables.empty()) post_rows(builder, variables, *cells);
}

}  // namespace bt::cp
