// The result is the number at an index.
#include <algorithm>
#include <map>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// It gives no reasons: a search that learns has clauses instead.
class ConstantElement final : public Propagator {
public:
    ConstantElement(View result, View index, std::span<const Value> values, bool by_values)
        : result_(result),
          index_(index),
          values_(values.begin(), values.end()),
          by_values_(by_values) {}

    bool propagate(Store& store) const override {
        const auto unexplained = [](Value) { return Lazily(0); };
        const Value base = store.min(result_);
        const std::size_t words = by_values_ ? as_index(store.max(result_) - base) / 64 + 1 : 0;
        const std::span<std::uint64_t> supported = store.scratch<std::uint64_t>(0, words);
        std::ranges::fill(supported, 0);
        Value least = largest_value;
        Value most = -largest_value;
        for (Value first = store.min(index_); first <= store.max(index_); first += 64) {
            std::uint64_t lost = 0;
            for (const unsigned place : Bits(store.mask(index_, first))) {
                const Value value = values_[as_index(first) + place];
                if (!store.contains(result_, value)) {
                    lost |= bit_at(place);
                    continue;
                }
                least = std::min(least, value);
                most = std::max(most, value);
                const std::size_t own = as_index(value - base);
                if (by_values_) supported[own / 64] |= bit_at(own);
            }
            if (!store.remove_all(index_, first, lost, unexplained)) return false;
        }
        if (!store.set(result_ >= least, Lazily(0)) || !store.set(result_ <= most, Lazily(0)))
            return false;
        for (std::size_t word = 0; word < words; ++word) {
            const Value first = base + as_value(64 * word);
            const std::uint64_t lost = store.mask(result_, first) & ~supported[word];
            if (!store.remove_all(result_, first, lost, unexplained)) return false;
        }
        return true;
    }

private:
    View result_, index_;
    std::vector<Value> values_;
    bool by_values_;
};

// The same where each domain is one word, and a value often has several places.
class NarrowConstantElement final : public Propagator {
public:
    NarrowConstantElement(const Builder& builder, View result, View index,
                          const std::map<Value, std::vector<Value>>& places)
        : result_(result - builder.min(result)),
          index_(index - builder.min(index)),
          places_(as_index(builder.width(result))) {
        for (const auto& [value, its_places] : places) {
            for (const Value place : its_places)
                places_[as_index(value - builder.min(result))] |=
                    bit_at(as_index(place - builder.min(index)));
        }
    }

    bool propagate(Store& store) const override {
        const auto unexplained = [](Value) { return Lazily(0); };
        const std::uint64_t open = store.mask(index_, 0);
        std::uint64_t supported = 0;
        std::uint64_t lost = 0;
        for (const unsigned value : Bits(store.mask(result_, 0))) {
            supported |= places_[value];
            lost |= std::uint64_t{(places_[value] & open) == 0} << value;
        }
        return store.remove_all(index_, 0, open & ~supported, unexplained) &&
               store.remove_all(result_, 0, lost, unexplained);
    }

private:
    View result_, index_;
    std::vector<std::uint64_t> places_;
};

}  // namespace

void post_constant_element(Builder& builder, View result, View index,
                           std::span<const Value> values) {
    constexpr Value most_width = 1024;
    std::map<Value, std::vector<Value>> places;
    std::vector<Range> lost;
    for (const Value place : builder.values(index)) {
        if (builder.contains(result, values[as_index(place)])) {
            places[values[as_index(place)]].push_back(place);
        } else {
            lost.emplace_back(place, place);
        }
    }
    builder.exclude(index, lost);
    std::vector<Value> possible;
    possible.reserve(places.size());
    for (const auto& [value, its_places] : places) possible.push_back(value);
    builder.require_one_of(result, possible);
    if (possible.size() == 1) return;
    builder.enumerate(index, values.size());

    if (!builder.learns()) {
        const bool by_values =
            builder.width(result) <= most_width && builder.enumerate(result, most_width);
        const bool are_apart = result.var >> 1 != index.var >> 1;
        if (are_apart && builder.width(result) <= 64 && builder.width(index) <= 64) {
            builder.add(std::make_unique<NarrowConstantElement>(builder, result, index, places),
                        {Priority::constant, 4 + places.size() / 4, true});
        } else {
            builder.add(std::make_unique<ConstantElement>(result, index, values, by_values),
                        {Priority::linear, 6 + values.size() / 2, are_apart});
        }
        builder.on_domain(index);
        builder.on_domain(result);
        return;
    }
    for (const auto& [value, its_places] : places) {
        if (its_places.size() == 1) {
            builder.define_equality(result, value, builder.equals(index, its_places[0]));
            continue;
        }
        const Literal is_taken = builder.equals(result, value);
        std::vector<Literal> supports{~is_taken};
        for (const Value place : its_places) {
            supports.push_back(builder.equals(index, place));
            builder.implies(supports.back(), is_taken);
        }
        builder.clause(std::move(supports));
    }
    if (!builder.keeps_rows()) return;
    Linear row({{-1, result}}, 0);
    for (const Value place : builder.values(index))
        row.add(values[as_index(place)], builder.indicator(index, place));
    row.normalize(builder);
    builder.add_row(row.terms, row.limit, row.limit);
}

}  // namespace bt::cp
