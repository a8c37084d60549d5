// What a column holds, from the words that name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace knapsack {

enum class Column : std::uint8_t { profit, weight, quantity, name, ignored };

const char* name_of(Column column);

// The runs of letters, in lower case.
std::vector<std::string> words_in(std::string_view text);

// For a cell of a CSV header. "Weight (kg)" and "weights" both name the weight.
Column column_headed(std::string_view cell);

// For a heading with a unit or a word such as "item" beside the name: "weight_kg", "Value in $".
Column column_with_unit(std::string_view cell);

// For a heading such as "value ($/kg)".
bool is_rate_by_weight(std::string_view cell);

// For params.columns, such as "weight,profit".
std::vector<Column> columns_listed(std::string_view list);

struct NamedOrder {
    Column first;
    bool is_certain;  // the line names columns and says nothing else
};

// For a title or a comment. Nothing unless it speaks of both profit and weight.
std::optional<NamedOrder> order_named(std::string_view line);

}  // namespace knapsack
