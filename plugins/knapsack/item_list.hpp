// An instance as its file gives it, before its decimals are brought to one scale.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "columns.hpp"
#include "instance.hpp"
#include "tables/numbers.hpp"

namespace knapsack {

// What the parameters say about the input.
struct Options {
    std::string_view layout, decimal_mark;
    std::optional<bt::Decimal> capacity{};
    std::vector<Column> columns{};  // empty unless they are given
    std::optional<bool> skip_totals{};
};

// An empty cell is a number that is not `exact`.
struct ItemList {
    tables::NumberReader numbers;
    std::vector<tables::Number> profits{}, weights{};
    std::vector<tables::Number> quantities{};  // empty if there is one of each item

    void add(std::string_view profit, std::string_view weight, std::uint64_t line);
    void add_quantity(std::string_view cell, std::uint64_t line);
    void settle_marks();
    Instance scaled(bt::Decimal capacity) const;
};

}  // namespace knapsack
