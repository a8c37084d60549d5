// What the scheduling constraints share. No duration or demand is below 0.
#pragma once

#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// A task with a variable for its end.
struct TimedTask {
    View start, duration, end;
};

void post_resource(Builder& builder, std::vector<Task> tasks, View capacity);
// No two tasks overlap, of those whose demand is above 0.
void post_machine(Builder& builder, std::span<const Task> tasks, bool is_strict);

void add_time_table(Builder& builder, std::span<const Task> tasks, View capacity);

// No two boxes overlap. The extents are by box, and then by axis.
void add_separation(Builder& builder, const std::vector<Extent>& extents, std::size_t axes);

// It is redundant.
void add_edge_finding(Builder& builder, std::span<const TimedTask> intervals);

}  // namespace bt::cp
