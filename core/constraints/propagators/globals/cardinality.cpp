// Each count is the number of variables that have its value. The terms are the variables and then
// the counts; the numbers are the values.
#include <algorithm>
#include <set>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_cardinality(Builder& builder, const Posting& posting) {
    const std::span<const View> counts = posting.terms.last(posting.numbers.size());
    const std::span<const View> variables =
        posting.terms.first(posting.terms.size() - counts.size());
    std::set<Value> counted;
    Linear total({}, std::ssize(variables));
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Value value = posting.numbers[index];
        Linear count({{-1, counts[index]}}, 0);
        for (const View x : variables) count.add(1, builder.indicator(builder.equals(x, value)));
        post_equal(builder, std::move(count));
        if (counted.insert(value).second) total.add(1, counts[index]);
    }
    if (counted.size() < 2) return;
    const auto is_counted = [&](View x) {
        constexpr Value most_width = 4096;
        return builder.width(x) <= most_width && std::ranges::includes(counted, builder.values(x));
    };
    if (std::ranges::all_of(variables, is_counted)) return post_equal(builder, std::move(total));
    post_at_most(builder, std::move(total));
}

}  // namespace bt::cp
