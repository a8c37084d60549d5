#pragma once

#include <bt/decimal.hpp>
#include <bt/picture.hpp>
#include <span>
#include <string>
#include <vector>

#include "instance.hpp"

namespace knapsack {

struct Packing {
    Packing(const Instance& instance, std::span<const std::size_t> order,
            std::span<const bool> choices);

    std::vector<std::size_t> items;  // from 1, in file order, once for each copy
    bt::Decimal profit, weight;
};

std::string packing_text(const Instance& instance, const Packing& packing);

// The capacity as a bar, with a block as wide as each item is heavy, and the first items by name.
void draw_packing(const Instance& instance, const Packing& packing, bt::Picture& picture);

}  // namespace knapsack
