// The rows of the linear relaxation for a table, and for an element of variables.
#include <algorithm>
#include <map>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// A key has another value in each row. So x has a value exactly if the key has one of those rows'.
void add_rows_by_key(Builder& builder, View key, std::span<const Value> keys, View x,
                     std::span<const Value> cells) {
    std::map<Value, Linear> sums;
    for (std::size_t row = 0; row < keys.size(); ++row)
        sums[cells[row]].add(1, builder.indicator(key, keys[row]));
    for (auto& [value, sum] : sums) {
        sum.add(-1, builder.indicator(x, value));
        sum.normalize(builder);
        builder.add_row(sum.terms, sum.limit, sum.limit);
    }
}

// The result is in the range of the value that the index takes.
void add_rows_of_ranges(Builder& builder, View result, View index,
                        const std::map<Value, Range>& ranges) {
    constexpr std::size_t most_values = 128;
    if (ranges.size() > most_values) return;
    for (const Value sign : {1, -1}) {
        const View x = sign > 0 ? result : -result;
        const auto rise_in = [&](const auto& entry) {
            return (sign > 0 ? entry.second.first : -entry.second.second) - builder.min(x);
        };
        // A row that says little of most values is not worth its Booleans.
        const auto does_rise = [&](const auto& entry) { return rise_in(entry) > 0; };
        if (2 * std::ranges::count_if(ranges, does_rise) < std::ssize(ranges)) continue;
        Linear row({{-1, x}}, -builder.min(x));
        for (const auto& entry : ranges) {
            if (does_rise(entry)) row.add(rise_in(entry), builder.indicator(index, entry.first));
        }
        row.normalize(builder);
        builder.add_row(row.terms, std::nullopt, row.limit);
    }
}

}  // namespace

void add_rows_of_element(Builder& builder, const Element& element) {
    constexpr std::size_t most_tied_items = 3;
    const auto& [result, index, items] = element;
    const std::vector<Value> places = builder.values(index);
    std::map<Value, Range> ranges;
    for (const Value place : places) {
        const View item = items[as_index(place)];
        ranges[place] = {builder.min(item), builder.max(item)};
        if (places.size() > most_tied_items) continue;
        for (const Value sign : {1, -1}) {
            Linear row({{sign, result}, {-sign, item}}, 0);
            row.normalize(builder);
            add_inequality_row(builder, row, builder.equals(index, place));
        }
    }
    add_rows_of_ranges(builder, result, index, ranges);
}

void add_rows_of_table(Builder& builder, std::span<const View> variables,
                       std::span<const std::vector<Value>> columns) {
    constexpr std::size_t most_rows = 1024, most_columns = 4;
    if (columns[0].size() > most_rows || columns.size() > most_columns) return;
    for (std::size_t key = 0; key < columns.size(); ++key) {
        if (builder.values(variables[key]).size() != columns[key].size()) continue;
        for (std::size_t other = 0; other < columns.size(); ++other) {
            if (other != key)
                add_rows_by_key(builder, variables[key], columns[key], variables[other],
                                columns[other]);
        }
        return;
    }
    // A cost is most often last.
    const std::vector<Value>& costs = columns.back();
    for (std::size_t column = 0; column + 1 < columns.size(); ++column) {
        std::map<Value, Range> ranges;
        for (std::size_t row = 0; row < costs.size(); ++row) {
            Range& range =
                ranges.try_emplace(columns[column][row], costs[row], costs[row]).first->second;
            range = {std::min(range.first, costs[row]), std::max(range.second, costs[row])};
        }
        add_rows_of_ranges(builder, variables.back(), variables[column], ranges);
    }
}

}  // namespace bt::cp
