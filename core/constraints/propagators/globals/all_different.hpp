#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// The values that any number of the variables may take.
struct Exempt {
    std::vector<Range> ranges;  // in order, and apart

    bool meets(Value least, Value most) const {
        const auto range = std::ranges::lower_bound(ranges, least, {}, &Range::second);
        return range != ranges.end() && range->first <= most;
    }
    bool has(Value value) const { return meets(value, value); }
};

// What follows when these all differ, beyond the removal of fixed values, which the caller sees to.
// With `by_values` the search never skips it.
void post_hall_sets(Builder& builder, std::span<const View> variables, bool by_values,
                    const Exempt& exempt = {});

// Two ways to find k variables that have only k values between them. For the first, there are at
// most 64 variables, and their values are the 64 from `base`.
void add_matching(Builder& builder, std::span<const View> variables, Value base, Priority priority,
                  const Exempt& exempt);
void add_hall_intervals(Builder& builder, std::span<const View> variables, Priority priority,
                        const Exempt& exempt);

}  // namespace bt::cp
