// No two variables have the same value, unless that value is exempt.
#include "constraints/propagators/globals/all_different.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Takes each fixed value from the other variables. Its cells mark those that it has not seen fixed.
class DifferentValues final : public Propagator {
public:
    DifferentValues(std::vector<View> variables, Cell open, bool can_remove, Exempt exempt)
        : variables_(std::move(variables)),
          open_(open),
          can_remove_(can_remove),
          exempt_(std::move(exempt)) {}

    bool propagate(Store& store) const override {
        for (bool has_spread = true; has_spread;) {
            has_spread = false;
            for (std::size_t word = 0; word < words_for(variables_.size()); ++word) {
                for (const unsigned place : Bits(store.word(open_ + word))) {
                    if (!store.is_fixed(variables_[64 * word + place])) continue;
                    store.set_word(open_ + word, store.word(open_ + word) & ~bit_at(place));
                    if (!spread(store, 64 * word + place)) return false;
                    has_spread = true;
                }
            }
        }
        return true;
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t fixed) const override {
        why.add_equal(variables_[fixed], why.min(variables_[fixed]));
    }

private:
    bool spread(Store& store, std::size_t fixed) const {
        const Value value = store.min(variables_[fixed]);
        if (exempt_.has(value)) return true;
        store.charge(variables_.size() / 2);
        if (!can_remove_) {
            // The value may have stayed in a wide domain, so those seen before are checked too.
            for (std::size_t other = 0; other < variables_.size(); ++other) {
                if (other != fixed && !store.remove(variables_[other], value, Lazily(fixed)))
                    return false;
            }
            return true;
        }
        for (std::size_t word = 0; word < words_for(variables_.size()); ++word) {
            for (const unsigned place : Bits(store.word(open_ + word))) {
                if (!store.remove(variables_[64 * word + place], value, Lazily(fixed)))
                    return false;
            }
        }
        return true;
    }

    std::vector<View> variables_;
    Cell open_;
    bool can_remove_;
    Exempt exempt_;
};

Range hull_of(const Builder& builder, std::span<const View> variables) {
    Range hull{largest_value, -largest_value};
    for (const View x : variables)
        hull = {std::min(hull.first, builder.min(x)), std::max(hull.second, builder.max(x))};
    return hull;
}

// In a permutation each value is taken. Elsewhere, it is taken at most once.
void post_value_counts(Builder& builder, std::span<const View> variables, const Exempt& exempt) {
    constexpr Wide most_literals = 50'000;
    const auto [least, most] = hull_of(builder, variables);
    if (Wide{most - least + 1} * std::ssize(variables) > most_literals) return;
    std::map<Value, std::vector<View>> takers;
    for (const View x : variables) {
        for (const Value value : builder.values(x)) {
            if (!exempt.has(value)) takers[value].push_back(x);
        }
    }
    if (takers.size() > 2 * variables.size()) return;
    for (const auto& [value, its_takers] : takers) {
        std::vector<Literal> literals;
        Linear count({}, 1);
        for (const View x : its_takers) {
            literals.push_back(builder.equals(x, value));
            count.add(1, builder.indicator(literals.back()));
        }
        count.normalize(builder);
        builder.add_row(count.terms, std::nullopt, count.limit);
        if (takers.size() == variables.size() && !exempt.meets(least, most))
            builder.clause(std::move(literals));
    }
}

void post_different(Builder& builder, std::span<const View> variables, bool by_values,
                    const Exempt& exempt) {
    constexpr std::size_t most_booleans = 200'000;
    std::vector<std::pair<Var, Value>> keys;
    std::vector<Range> taken;
    std::vector<View> open;
    for (const View x : variables) {
        if (builder.is_fixed(x)) {
            if (exempt.has(builder.min(x))) continue;
            keys.emplace_back(0, builder.min(x));
            taken.emplace_back(builder.min(x), builder.min(x));
        } else {
            keys.emplace_back(x.var, x.offset);
            open.push_back(x);
        }
    }
    std::ranges::sort(keys);
    for (std::size_t index = 1; index < keys.size(); ++index) {
        const auto [var, offset] = keys[index];
        if (keys[index] != keys[index - 1]) continue;
        if (var == 0) throw Contradiction{};
        InSet{{var, offset}, exempt.ranges, true}.post(builder, {});
    }
    for (const View x : open) builder.exclude(x, taken);
    if (open.size() < 2) return;
    if (open.size() == 2 && exempt.ranges.empty())
        return post_not_equal(builder, {{{1, open[0]}, {-1, open[1]}}, 0});

    const std::size_t most_values =
        builder.learns() ? std::clamp<std::size_t>(most_booleans / open.size(), 64, 1024)
                         : std::max<std::size_t>(4096, open.size());
    bool can_remove = true;
    for (const View x : open) can_remove = builder.enumerate(x, most_values) && can_remove;
    const Cell unseen = builder.new_cells(words_for(open.size()), 0);
    for (std::size_t index = 0; index < open.size(); ++index)
        builder.cell(unseen + index / 64) |= static_cast<Value>(bit_at(index));
    builder.add(std::make_unique<DifferentValues>(open, unseen, can_remove, exempt),
                {Priority::constant, 3 + open.size() / 2, true});
    for (const View x : open) builder.on_fix(x);
    post_hall_sets(builder, open, by_values, exempt);
}

}  // namespace

void post_hall_sets(Builder& builder, std::span<const View> variables, bool by_values,
                    const Exempt& exempt) {
    if (variables.size() < 3) return;
    const auto [least, most] = hull_of(builder, variables);
    if (most - least + 1 < std::ssize(variables) && !exempt.meets(least, most))
        throw Contradiction{};
    if (builder.keeps_rows()) post_value_counts(builder, variables, exempt);
    const Priority priority = by_values ? Priority::slow : Priority::redundant;
    if (most - least < 64) return add_matching(builder, variables, least, priority, exempt);
    add_hall_intervals(builder, variables, priority, exempt);
}

void AllDifferent::post(Builder& builder, const Enforcement& enforcement) const {
    post_different(builder, variables, enforcement.by_values, {});
}

void AllDifferentExcept::post(Builder& builder, const Enforcement& enforcement) const {
    post_different(builder, variables, enforcement.by_values, {exempt});
}

}  // namespace bt::cp
