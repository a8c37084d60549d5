#include "cardinality.hpp"

#include <algorithm>
#include <bt/stop.hpp>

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

}  // namespace

std::optional<Cardinality> Cardinality::if_binding(std::span<const Item> items,
                                                   std::int64_t capacity) {
    Cardinality result;
    const auto lighter = [](const Item& a, const Item& b) { return a.weight < b.weight; };
    result.most_items_ = fill({items.begin(), items.end()}, capacity, lighter).whole_items;
    if (!fill_after_toll(items, capacity, 0).exceeds(result.most_items_)) return std::nullopt;

    // Any toll gives a true bound. The tightest is where the packing comes down to the limit.
    std::int64_t too_low = 0;
    result.toll_ = std::ranges::max(items, {}, &Item::profit).profit;
    while (too_low + 1 < result.toll_) {
        const std::int64_t toll = too_low + (result.toll_ - too_low) / 2;
        (fill_after_toll(items, capacity, toll).exceeds(result.most_items_) ? too_low
                                                                            : result.toll_) = toll;
    }
    result.rate_ = fill_after_toll(items, capacity, result.toll_).misfit.value_or(Item{0, 1});

    result.surplus_from_.assign(items.size() + 1, 0);
    for (std::size_t step = items.size(); step-- > 0;) {
        const Wide surplus = Wide{items[step].profit - result.toll_} * result.rate_.weight -
                             Wide{result.rate_.profit} * items[step].weight;
        result.surplus_from_[step] = result.surplus_from_[step + 1] + std::max<Wide>(surplus, 0);
    }
    return result;
}

}  // namespace knapsack
