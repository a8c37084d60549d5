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

// Decimals are scaled to whole numbers. Each total, and the capacity, is below 2^62.
struct Instance {
    std::vector<Item> items;
    std::vector<std::string> names;  // empty, or one for each item
    std::int64_t capacity = 0;
    int profit_places = 0;
    int weight_places = 0;
};

}  // namespace knapsack
