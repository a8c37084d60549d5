// Each count is the number of variables that have its value. The terms are the variables and then
// the counts; the numbers are the values.
#include <algorithm>
#include <map>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_cardinality(Builder& builder, const Posting& posting) {
    const std::span<const View> counts = posting.terms.last(posting.numbers.size());
    const std::span<const View> variables =
        posting.terms.first(posting.terms.size() - counts.size());
    const bool decomposes = builder.may_decompose(variables.size() * counts.size());
    std::map<Value, View> counted;
    Linear total({}, std::ssize(variables));
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Value value = posting.numbers[index];
        const auto [first, is_new] = counted.emplace(value, counts[index]);
        if (is_new) total.add(1, counts[index]);
        Linear count({{-1, counts[index]}}, 0);
        if (decomposes) {
            for (const View x : variables)
                count.add(1, builder.indicator(builder.equals(x, value)));
        } else {
            count.add(1, clamped(value) == value ? first->second : constant(0));
        }
        post_equal(builder, std::move(count));
    }
    if (!decomposes) {
        std::vector<LoadItem> items;
        for (const View x : variables) items.push_back({x, 1});
        std::vector<Load> loads;
        for (const auto& [value, count] : counted) {
            if (clamped(value) == value) loads.push_back({value, count});
        }
        if (!loads.empty()) add_loads(builder, items, std::move(loads));
    }
    if (counted.size() < 2) return;
    std::vector<Value> values;
    values.reserve(counted.size());
    for (const auto& [value, count] : counted) values.push_back(value);
    const auto is_counted = [&](View x) {
        constexpr Value most_width = 4096;
        return std::ranges::upper_bound(values, builder.max(x)) -
                       std::ranges::lower_bound(values, builder.min(x)) ==
                   builder.width(x) ||
               (decomposes && builder.width(x) <= most_width &&
                std::ranges::includes(values, builder.values(x)));
    };
    if (std::ranges::all_of(variables, is_counted)) return post_equal(builder, std::move(total));
    post_at_most(builder, std::move(total));
}

}  // namespace bt::cp
