#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace knapsack {

inline constexpr std::int64_t most_items = 1'000'000;

struct Item {
    std::int64_t profit, weight;
};

__extension__ using Wide = __int128;

// Weightless items come first.
inline bool more_efficient(const Item& a, const Item& b) {
    if (a.weight == 0 || b.weight == 0) return a.weight < b.weight;
    return Wide{a.profit} * b.weight > Wide{b.profit} * a.weight;
}

// The profit of so much of an item's weight, rounded down.
inline std::int64_t share_of(const Item& item, std::int64_t weight) {
    std::int64_t product = 0;
    if (!__builtin_mul_overflow(item.profit, weight, &product)) return product / item.weight;
    return static_cast<std::int64_t>(Wide{item.profit} * weight / item.weight);
}

// Decimals are scaled to whole numbers. Each total over all copies, and the capacity, is below
// 2^62.
struct Instance {
    std::vector<Item> items;
    std::vector<std::string> names;        // empty, or one for each item
    std::vector<std::int64_t> quantities;  // empty if there is one of each item
    std::int64_t capacity = 0;
    int profit_places = 0;
    int weight_places = 0;

    std::int64_t quantity_of(std::size_t item) const {
        return quantities.empty() ? 1 : quantities[item];
    }
};

}  // namespace knapsack
