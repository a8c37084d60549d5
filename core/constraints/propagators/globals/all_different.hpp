#pragma once

#include <span>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// What follows when these all differ, beyond the removal of fixed values, which the caller sees to.
// With `by_values` the search never skips it.
void post_hall_sets(Builder& builder, std::span<const View> variables, bool by_values);

// Two ways to find k variables that have only k values between them. For the first, there are at
// most 64 variables, and their values are the 64 from `base`.
void add_matching(Builder& builder, std::span<const View> variables, Value base, Priority priority);
void add_hall_intervals(Builder& builder, std::span<const View> variables, Priority priority);

}  // namespace bt::cp
