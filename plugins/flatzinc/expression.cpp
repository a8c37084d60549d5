#include "expression.hpp"

#include <algorithm>
#include <bt/errors.hpp>

namespace flatzinc {

bool Set::may_hold(Value value) const {
    const auto range = std::ranges::lower_bound(ranges, value, {}, &Range::second);
    return range != ranges.end() && range->first <= value;
}

Bool Set::contains(Value value) const {
    if (!is_variable()) return may_hold(value);
    const auto found = std::ranges::lower_bound(values, value);
    if (found == values.end() || *found != value) return false;
    return holds[static_cast<std::size_t>(found - values.begin())];
}

void normalise(std::vector<Range>& ranges) {
    std::ranges::sort(ranges);
    std::size_t kept = 0;
    for (const Range& range : ranges) {
        if (range.first > range.second) continue;
        if (kept != 0 && range.first - 1 <= ranges[kept - 1].second) {
            ranges[kept - 1].second = std::max(ranges[kept - 1].second, range.second);
        } else {
            ranges[kept++] = range;
        }
    }
    ranges.resize(kept);
}

std::vector<Value> values_in(std::span<const Range> ranges) {
    std::vector<Value> values;
    for (const auto& [first, last] : ranges) {
        const auto span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
        if (span >= Set::most_values - values.size())
            throw bt::InputError("a set here may hold more than 1000000 values; narrow it");
        for (Value step = 0; step <= last - first; ++step) values.push_back(first + step);
    }
    return values;
}

}  // namespace flatzinc
