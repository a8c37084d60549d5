#include "cardinality.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <functional>
#include <utility>

namespace knapsack {
namespace {

struct Fill {
    std::int64_t whole_items = 0;
    std::optional<Item> misfit;
    std::int64_t spare = 0;

    bool exceeds(std::int64_t count) const {
        return whole_items > count || (whole_items == count && misfit && spare > 0);
    }
};

// Packs in the given order until an item does not fit. Selection finds it without a full sort.
template <class Before>
Fill fill(std::vector<Item> items, std::int64_t capacity, const Before& before) {
    Fill result{0, std::nullopt, capacity};
    for (auto first = items.begin(), last = items.end(); first != last;) {
        if (last - first > 4096) bt::throw_if_stopped();
        const auto middle = first + (last - first) / 2;
        std::nth_element(first, middle, last, before);
        std::int64_t weight = 0;
        for (auto item = first; item <= middle; ++item) weight += item->weight;
        if (weight <= result.spare) {
            result.spare -= weight;
            result.whole_items += middle + 1 - first;
            first = middle + 1;
        } else {
            result.misfit = *middle;
            last = middle;
        }
    }
    return result;
}

Fill fill_after_toll(std::span<const Item> items, std::int64_t capacity, std::int64_t toll) {
    std::vector<Item> worthwhile;
    for (const Item& item : items) {
        if (item.profit > toll) worthwhile.push_back({item.profit - toll, item.weight});
    }
    return fill(std::move(worthwhile), capacity, [](const Item& a, const Item& b) {
        return more_efficient(a, b) ||
               (!more_efficient(b, a) && a.weight > b.weight);  // the fewest items
    });
}

Item rate_after_toll(std::span<const Item> items, std::int64_t capacity, std::int64_t toll) {
    return fill_after_toll(items, capacity, toll).misfit.value_or(Item{0, 1});
}

// The least toll in (low, high] at which the fractional packing comes down to `count` items.
std::int64_t least_toll(std::span<const Item> items, std::int64_t capacity, std::int64_t count,
                        std::int64_t low, std::int64_t high) {
    while (low + 1 < high) {
        const std::int64_t toll = low + (high - low) / 2;
        (fill_after_toll(items, capacity, toll).exceeds(count) ? low : high) = toll;
    }
    return high;
}

PricedBound ignoring_weight(std::span<const Item> items, std::int64_t count) {
    std::vector<Item> by_profit(items.begin(), items.end());
    std::ranges::nth_element(by_profit, by_profit.begin() + count, std::greater{}, &Item::profit);
    return {items, count, by_profit[static_cast<std::size_t>(count)].profit, {0, 1}};
}

}  // namespace

PricedBound::PricedBound(std::span<const Item> items, std::int64_t count, std::int64_t toll,
                         Item rate)
    : count_(count), toll_(toll), rate_(rate), surplus_from_(items.size() + 1) {
    for (std::size_t step = items.size(); step-- > 0;) {
        const Wide surplus =
            Wide{items[step].profit - toll} * rate.weight - Wide{rate.profit} * items[step].weight;
        surplus_from_[step] = surplus_from_[step + 1] + std::max<Wide>(surplus, 0);
    }
}

std::optional<Cardinality> Cardinality::if_binding(std::span<const Item> items,
                                                   std::int64_t capacity) {
    const auto lighter = [](const Item& a, const Item& b) { return a.weight < b.weight; };
    const std::int64_t most = fill({items.begin(), items.end()}, capacity, lighter).whole_items;
    const Fill fractional = fill_after_toll(items, capacity, 0);
    if (!fractional.misfit) return std::nullopt;
    const std::int64_t top_profit = std::ranges::max(items, {}, &Item::profit).profit;
    if (fractional.exceeds(most)) {
        const std::int64_t toll = least_toll(items, capacity, most, 0, top_profit);
        return Cardinality({items, most, toll, rate_after_toll(items, capacity, toll)}, {});
    }

    const std::int64_t count = fractional.whole_items;
    PricedBound with_few = ignoring_weight(items, count);
    const PricedBound dantzig(items, count, 0, *fractional.misfit);
    if (with_few(0, capacity, 0) >= dantzig(0, capacity, 0)) return std::nullopt;
    // The tolls of all items together stay below 2^62, as their profits do.
    const std::int64_t top_weight = std::ranges::max(items, {}, &Item::weight).weight;
    const std::int64_t lowest =
        -std::min(std::max(top_profit, top_weight), (std::int64_t{1} << 61) / std::ssize(items));
    // At the toll where two packings tie, `fill` takes the one with fewer items. Either may be
    // best.
    const std::int64_t toll = least_toll(items, capacity, count + 1, lowest, 0);
    const auto priced_at = [&](std::int64_t price) {
        return PricedBound(items, count + 1, price, rate_after_toll(items, capacity, price));
    };
    PricedBound at = priced_at(toll);
    PricedBound below = priced_at(toll - 1);
    return Cardinality(std::move(with_few),
                       std::move(at(0, capacity, 0) <= below(0, capacity, 0) ? at : below));
}

}  // namespace knapsack
