// What the scheduling constraints share. No duration or demand is below 0, and a task that is
// absent has been given a demand of 0.
#pragma once

#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// A task with a variable for its end.
struct TimedTask {
    View start, duration, end;
    Literal present;  // or else its end means nothing
};

TimedTask timed(Builder& builder, const Task& task);
// x if `present` is 1, and else 0.
View zero_unless(Builder& builder, View x, View present);
// It is never below 0, and is the size if `present` is 1.
View natural_size(Builder& builder, View size, View present);

// If both are present, one ends at least its gap before the other starts. Each of the two literals
// says that both are present, and that its task is the first.
std::pair<Literal, Literal> order_pair(Builder& builder, const TimedTask& one,
                                       const TimedTask& other, Value gap = 0, Value back_gap = 0,
                                       std::vector<Literal> excuses = {});

void post_resource(Builder& builder, std::vector<Task> tasks, View capacity);
// No two tasks overlap, of those whose demand is above 0.
void post_machine(Builder& builder, std::span<const Task> tasks, bool is_strict);

void add_time_table(Builder& builder, std::span<const Task> tasks, View capacity);
// It is redundant, and is only for a search that learns.
void add_energy_overload(Builder& builder, std::span<const Task> tasks, View capacity);
void add_energy_rows(Builder& builder, std::span<const Task> tasks, View capacity);

// No two boxes overlap. The extents are by box, and then by axis. The first of a box says if it is
// present.
void add_separation(Builder& builder, const std::vector<Extent>& extents, std::size_t axes);

// It is redundant, and does nothing for a machine that is very small or very large.
void add_edge_finding(Builder& builder, std::span<const TimedTask> intervals);

}  // namespace bt::cp
