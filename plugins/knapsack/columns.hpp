// What a column holds, from the words that name it.
#pragma once

#include <array>
#include <bt/table.hpp>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace knapsack {

enum class Column : std::uint8_t { profit, weight, quantity, name, ignored };

inline const char* name_of(Column column) {
    return std::array{"profit", "weight", "quantity", "name",
                      "ignore"}[static_cast<std::size_t>(column)];
}

// For the cells of a CSV header, such as "weights", "Weight (kg)" or "value_usd".
std::vector<Column> columns_headed(const bt::Row& headings);

// For params.columns, such as "weight,profit".
std::vector<Column> columns_listed(std::string_view list);

bool heads_identifiers(std::string_view heading);

// For a heading such as "value ($/kg)".
bool heads_rate_by_weight(std::string_view heading);

struct NamedOrder {
    Column first;
    bool is_certain;  // the line names columns and says nothing else
};

// For a title or a comment. Nothing unless it speaks of both profit and weight.
std::optional<NamedOrder> order_named(std::string_view line);

}  // namespace knapsack
