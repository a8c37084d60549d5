// The result is the variable at an index.
#include <algorithm>
#include <array>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// The result's values are pruned singly if they fit in `Words` words, and by bounds if that is 0.
// Without `Scans` it waits for the index to be fixed.
template <std::size_t Words, bool Scans = true>
class ElementPropagator final : public Propagator {
public:
    ElementPropagator(View result, View index, std::span<const View> items, Value base)
        : result_(result), index_(index), items_(items.begin(), items.end()), base_(base) {}

    bool propagate(Store& store) const override {
        if (Scans && !store.is_fixed(index_) &&
            !(Words != 0 && !store.explains() ? prune_by_supports<false>(store)
                                              : prune_by_supports<true>(store)))
            return false;
        if (!store.is_fixed(index_)) return true;
        const View item = items_[as_index(store.min(index_))];
        return copy(store, item, result_, result_min) && copy(store, result_, item, item_min);
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        const std::uint32_t step = detail % step_count;
        const Value value = base_ + detail / step_count;
        if (step == index_value) return why.add_disjoint(items_[detail / step_count], result_);
        // Of the result or an item, each `from` gives the bound or the hole to `to`.
        const std::uint32_t change = step % item_min;
        const auto bound_on = [&](View from, View to) {
            return change == result_min ? from >= literal.bound + to.offset
                                        : from <= to.offset - literal.bound;
        };
        const auto add = [&](View from, View to) {
            change == result_value ? why.add_not_equal(from, value) : why.add(bound_on(from, to));
        };
        if (why.is_fixed(index_)) {
            const View item = items_[as_index(why.min(index_))];
            why.add_equal(index_, why.min(index_));
            return step < item_min ? add(item, result_) : add(result_, item);
        }
        for (Value place = why.root_min(index_); place <= why.root_max(index_); ++place) {
            const View item = items_[as_index(place)];
            if (change == result_value) {
                if (!why.root_contains(item, value)) continue;
            } else if (const Literal bound = bound_on(item, result_);
                       why.root_min({bound.var}) >= bound.bound) {
                continue;
            }
            why.contains(index_, place) ? add(item, result_) : why.add_not_equal(index_, place);
        }
    }

private:
    enum Step : std::uint8_t {
        result_min,
        result_max,
        result_value,
        item_min,
        item_max,
        item_value,
        index_value,
        step_count,
    };
    using Mask = std::array<std::uint64_t, Words>;

    static Lazily lazily(unsigned step, Value place = 0) {
        return Lazily(step + step_count * as_index(place));
    }

    Mask mask_of(const Store& store, View x) const {
        Mask mask;
        for (std::size_t word = 0; word != Words; ++word)
            mask[word] = store.mask(x, base_ + as_value(64 * word));
        return mask;
    }

    bool keep_only(Store& store, View x, const Mask& kept, unsigned step) const {
        const auto why_not = [&](Value value) { return lazily(step, value - base_); };
        for (std::size_t word = 0; word != Words; ++word) {
            const Value first = base_ + as_value(64 * word);
            if (!store.remove_all(x, first, store.mask(x, first) & ~kept[word], why_not))
                return false;
        }
        return true;
    }

    bool copy(Store& store, View from, View to, unsigned first_step) const {
        return store.set(to >= store.min(from), lazily(first_step)) &&
               store.set(to <= store.max(from), lazily(first_step + result_max)) &&
               keep_only(store, to, mask_of(store, from), first_step + result_value);
    }

    bool may_be_result(const Store& store, View item) const {
        if (store.is_fixed(item)) return store.contains(result_, store.min(item));
        if (store.is_fixed(result_)) return store.contains(item, store.min(result_));
        return store.min(item) <= store.max(result_) && store.max(item) >= store.min(result_);
    }

    // Values imply the bounds, but a bound has a shorter reason.
    template <bool SetsBounds>
    bool prune_by_supports(Store& store) const {
        const auto why_not = [](Value place) { return lazily(index_value, place); };
        const Mask wanted = mask_of(store, result_);
        Mask supported{};
        Value least = largest_value;
        Value most = -largest_value;
        for (Value first = store.min(index_); first <= store.max(index_); first += 64) {
            std::uint64_t lost = 0;
            for (const unsigned place : Bits(store.mask(index_, first))) {
                const View item = items_[as_index(first) + place];
                const Mask own = mask_of(store, item);
                std::uint64_t shared = 0;
                for (std::size_t word = 0; word != Words; ++word) {
                    shared |= own[word] & wanted[word];
                    supported[word] |= own[word];
                }
                const bool is_lost = Words == 0 ? !may_be_result(store, item) : shared == 0;
                lost |= std::uint64_t{is_lost} << place;
                if (SetsBounds && !is_lost) {
                    least = std::min(least, store.min(item));
                    most = std::max(most, store.max(item));
                }
            }
            if (!store.remove_all(index_, first, lost, why_not)) return false;
        }
        return (!SetsBounds || (store.set(result_ >= least, lazily(result_min)) &&
                                store.set(result_ <= most, lazily(result_max)))) &&
               keep_only(store, result_, supported, result_value);
    }

    View result_, index_;
    std::vector<View> items_;
    Value base_;
};

}  // namespace

void Element::post(Builder& builder, const Enforcement& enforcement) const {
    builder.require_between(index, 0, std::ssize(items) - 1);
    for_each_term(*this, [&](View x) { require_exact(builder, x); });
    if (builder.is_fixed(index))
        return post_equal(builder, {{{1, result}, {-1, items[as_index(builder.min(index))]}}, 0});

    std::vector<View> scope;
    Value least = largest_value;
    Value most = -largest_value;
    for (const Value place : builder.values(index)) {
        scope.push_back(items[as_index(place)]);
        least = std::min(least, builder.min(scope.back()));
        most = std::max(most, builder.max(scope.back()));
    }
    if (std::ranges::all_of(scope, [&](View item) { return builder.is_fixed(item); })) {
        std::vector<Value> values(items.size());
        std::ranges::transform(items, values.begin(), [&](View x) { return builder.min(x); });
        return post_constant_element(builder, result, index, values);
    }
    builder.require_between(result, least, most);
    builder.enumerate(index, items.size());
    if (builder.keeps_rows()) add_rows_of_element(builder, *this);

    // Reasons by value are long, so a search that learns keeps them for small domains.
    const std::size_t most_values = enforcement.by_values ? 256 : builder.learns() ? 32 : 128;
    const std::size_t width = as_index(builder.width(result));
    const bool by_values = width <= most_values && builder.enumerate(result, most_values);
    if (by_values) {
        for (const View item : scope) builder.enumerate(item, most_values);
    }
    scope.push_back(result);
    scope.push_back(index);
    const Value base = builder.min(result);
    Traits traits{Priority::linear, 6 + items.size(), by_values && are_distinct(builder, scope)};
    // A change to one item of a long list is seldom worth a scan of them all.
    constexpr std::size_t most_always_scanned = 256;
    if (!by_values && scope.size() > most_always_scanned) {
        builder.add(std::make_unique<ElementPropagator<0, false>>(result, index, items, base),
                    {Priority::constant});
        for (const View x : scope) builder.on_bounds(x);
        traits.priority = Priority::redundant;
    }
    if (!by_values) {
        builder.add(std::make_unique<ElementPropagator<0>>(result, index, items, base), traits);
    } else if (width <= 64) {
        builder.add(std::make_unique<ElementPropagator<1>>(result, index, items, base), traits);
    } else {
        builder.add(std::make_unique<ElementPropagator<4>>(result, index, items, base), traits);
    }
    for (const View x : scope) builder.on_domain(x);
}

}  // namespace bt::cp
