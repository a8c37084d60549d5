#pragma once

#include <bt/decimal.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "columns.hpp"

namespace knapsack {

// The layouts that content cannot tell from the others.
enum class Layout : std::uint8_t { by_content, capacity_first, items };

// What the parameters say about the input.
struct Options {
    std::optional<bt::Decimal> capacity;
    std::vector<Column> columns;  // empty unless they are given
    std::optional<char> decimal_mark;
    std::optional<bool> skip_totals;
    Layout layout = Layout::by_content;
};

}  // namespace knapsack
