// Each count is the number of variables that have its value.
#include <algorithm>
#include <map>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

void Cardinality::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    const bool decomposes = may_decompose_by_bins(builder, variables.size(), counts.size());
    std::map<Value, View> counted;
    Linear total({}, std::ssize(variables));
    for (const auto& [value, times] : counts) {
        const auto [first, is_new] = counted.emplace(value, times);
        if (is_new) total.add(1, times);
        Linear count({{-1, times}}, 0);
        if (decomposes) {
            for (const View x : variables) count.add(1, builder.indicator(x, value));
        } else {
            count.add(1, clamped(value) == value ? first->second : constant(0));
        }
        post_equal(builder, std::move(count));
    }
    std::vector<Load> loads;
    for (const auto& [value, count] : counted) {
        if (clamped(value) == value) loads.push_back({value, count});
    }
    if (!decomposes && !loads.empty()) {
        std::vector<LoadItem> items;
        items.reserve(variables.size());
        for (const View x : variables) items.push_back({x, 1});
        add_loads(builder, items, loads);
    }
    if (counted.size() < 2) return;
    add_cardinality_flow(builder, variables, loads, decomposes);
    std::vector<Value> values;
    values.reserve(counted.size());
    for (const auto& [value, count] : counted) values.push_back(value);
    const auto is_counted = [&](View x) {
        return std::ranges::all_of(builder.ranges(x), [&](Range range) {
            return std::ranges::upper_bound(values, range.second) -
                       std::ranges::lower_bound(values, range.first) ==
                   range.second - range.first + 1;
        });
    };
    if (std::ranges::all_of(variables, is_counted)) return post_equal(builder, std::move(total));
    post_at_most(builder, std::move(total));
}

}  // namespace bt::cp
