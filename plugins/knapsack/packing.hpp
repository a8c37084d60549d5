#pragma once

#include <bt/plugin.hpp>
#include <string>
#include <vector>

#include "instance.hpp"
#include "model.hpp"

namespace knapsack {

struct Packing {
    Packing(const Instance& instance, const bt::Solution<Model>& solution);

    std::vector<std::size_t> items;  // from 1, in file order
    bt::Decimal profit, weight;
};

std::string packing_text(const Instance& instance, const Packing& packing);

}  // namespace knapsack
