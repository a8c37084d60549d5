#pragma once

#include <bt/decimal.hpp>
#include <optional>
#include <vector>

#include "columns.hpp"

namespace knapsack {

// What the parameters say about the input.
struct Options {
    std::optional<bt::Decimal> capacity;
    std::vector<Column> columns;  // empty unless they are given
    std::optional<char> decimal_mark;
    bool skip_totals = true;
};

}  // namespace knapsack
