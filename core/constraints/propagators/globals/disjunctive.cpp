// No two tasks overlap.
#include <algorithm>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

TimedTask interval_of(Builder& builder, const Task& task) {
    const auto [start, duration, demand] = task;
    if (builder.is_fixed(duration)) return {start, duration, start + builder.min(duration)};
    const View end = new_auxiliary(builder, builder.min(start) + builder.min(duration),
                                   builder.max(start) + builder.max(duration));
    post_equal(builder, {{{1, start}, {1, duration}, {-1, end}}, 0});
    return {start, duration, end};
}

// It returns the literal that puts `one` first.
Literal order_pair(Builder& builder, const TimedTask& one, const TimedTask& other) {
    if (builder.is_fixed(one.duration) && builder.is_fixed(other.duration)) {
        return builder.ordering(one.start, builder.min(one.duration), other.start,
                                builder.min(other.duration));
    }
    const Literal is_first = builder.new_boolean();
    builder.difference(one.end, 0, other.start, is_first);
    builder.difference(other.end, 0, one.start, ~is_first);
    return is_first;
}

// They are apart, unless one of the excuses holds.
void order_optional_pair(Builder& builder, const TimedTask& one, const TimedTask& other,
                         std::vector<Literal> excuses) {
    for (const auto& [first, second] : {std::pair(one, other), {other, one}}) {
        excuses.push_back(builder.new_boolean());
        builder.difference(first.end, 0, second.start, excuses.back());
    }
    builder.clause(std::move(excuses));
}

}  // namespace

void post_machine(Builder& builder, std::span<const Task> tasks, bool is_strict) {
    constexpr std::size_t most_ordered_tasks = 150;
    constexpr std::size_t most_tasks_for_edge_finding = 400;
    const auto excuses_of = [&](const Task& task) {
        return std::vector{task.demand <= 0, is_strict ? never : task.duration <= 0};
    };
    const auto is_false = [&](Literal literal) { return builder.is_false(literal); };
    // Those that are sure to take part come first.
    std::vector<Task> ordered(tasks.begin(), tasks.end());
    const std::size_t sure =
        ordered.size() - std::ranges::stable_partition(ordered, [&](const Task& task) {
                             return std::ranges::all_of(excuses_of(task), is_false);
                         }).size();
    std::vector<TimedTask> intervals;
    std::vector<TimedTask> present;
    for (const Task& task : ordered) {
        intervals.push_back(interval_of(builder, task));
        if (builder.min(task.demand) > 0) present.push_back(intervals.back());
    }

    const std::size_t count = ordered.size();
    const bool orders_all = count <= most_ordered_tasks && builder.may_decompose(count * count);
    // A time table does not see a task of no duration, and a strict machine has no other excuse.
    const auto may_be_instant = [&](const Task& task) { return builder.min(task.duration) == 0; };
    const std::size_t instants =
        is_strict ? as_index(std::ranges::count_if(ordered, may_be_instant)) : 0;
    const bool orders_instants = instants != 0 && builder.may_decompose(instants * count);
    if (!orders_all && instants != 0 && !orders_instants) {
        std::vector<Extent> extents;
        extents.reserve(ordered.size());
        for (const Task& task : ordered) extents.push_back({task.start, task.duration});
        add_separation(builder, extents, 1);
    }
    Machine machine;
    if (orders_all) machine.before.assign(sure * sure, never);
    for (std::size_t second = 0; second < count && (orders_all || orders_instants); ++second) {
        if (second < sure) machine.starts.push_back(ordered[second].start);
        for (std::size_t first = 0; first < second; ++first) {
            if (second >= sure) {
                std::vector<Literal> excuses = excuses_of(ordered[first]);
                for (const Literal excuse : excuses_of(ordered[second])) excuses.push_back(excuse);
                order_optional_pair(builder, intervals[first], intervals[second], excuses);
            } else if (orders_all) {
                const Literal is_first = order_pair(builder, intervals[first], intervals[second]);
                machine.before[first * sure + second] = is_first;
                machine.before[second * sure + first] = ~is_first;
            } else if (may_be_instant(ordered[first]) || may_be_instant(ordered[second])) {
                order_pair(builder, intervals[first], intervals[second]);
            }
        }
    }
    if (orders_all && sure > 1) builder.add_machine(std::move(machine));
    if (!orders_all) {
        for (Task& task : ordered) {
            task.demand = builder.indicator(task.demand >= 1);
            builder.add_cumulative_start(task.start);
        }
        add_time_table(builder, ordered, constant(1));
    }
    if (present.size() >= 3 && present.size() <= most_tasks_for_edge_finding)
        add_edge_finding(builder, present);
}

void Disjunctive::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<Task> lasting;
    for (const auto& [start, duration] : tasks) {
        builder.require(duration >= 0);
        if (is_strict || builder.max(duration) > 0) lasting.push_back({start, duration});
    }
    post_machine(builder, lasting, is_strict);
}

}  // namespace bt::cp
