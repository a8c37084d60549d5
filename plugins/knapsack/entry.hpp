#pragma once

#include <cstdint>
#include <optional>

#include "decimal_marks.hpp"

namespace knapsack {

// An item as the file gives it.
struct Entry {
    Number profit, weight;
    std::optional<Number> quantity;
    std::uint64_t line;
    bool has_label = false;  // any cell besides those numbers
    bool is_called_total = false;
    bool is_called_average = false;
};

}  // namespace knapsack
