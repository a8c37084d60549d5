// No two tasks overlap.
#include <algorithm>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

std::pair<Literal, Literal> order_pair(Builder& builder, const TimedTask& one,
                                       const TimedTask& other, Value gap, Value back_gap,
                                       std::vector<Literal> excuses) {
    excuses.insert(excuses.end(), {~one.present, ~other.present});
    if (std::ranges::all_of(excuses, [&](Literal excuse) { return builder.is_false(excuse); })) {
        if (builder.is_fixed(one.duration) && builder.is_fixed(other.duration)) {
            const Literal is_first =
                builder.ordering(one.start, builder.min(one.duration) + gap, other.start,
                                 builder.min(other.duration) + back_gap);
            return {is_first, ~is_first};
        }
        const Literal is_first = builder.new_boolean();
        builder.difference(one.end, gap, other.start, is_first);
        builder.difference(other.end, back_gap, one.start, ~is_first);
        return {is_first, ~is_first};
    }
    const auto order = [&](const TimedTask& first, const TimedTask& second, Value between) {
        const Literal is_first = excuses.emplace_back(builder.new_boolean());
        builder.difference(first.end, between, second.start, is_first);
        builder.implies(is_first, first.present);
        builder.implies(is_first, second.present);
        return is_first;
    };
    const std::pair orders{order(one, other, gap), order(other, one, back_gap)};
    builder.clause(std::move(excuses));
    return orders;
}

void post_machine(Builder& builder, std::span<const Task> tasks, bool is_strict) {
    constexpr std::size_t most_ordered_tasks = 150;
    const auto excuse_of = [&](const Task& task) { return is_strict ? never : task.duration <= 0; };
    // Those that are sure to take part come first.
    std::vector<Task> ordered(tasks.begin(), tasks.end());
    const std::size_t sure =
        ordered.size() - std::ranges::stable_partition(ordered, [&](const Task& task) {
                             return builder.min(task.demand) > 0 &&
                                    builder.is_false(excuse_of(task));
                         }).size();
    std::vector<TimedTask> intervals;
    intervals.reserve(ordered.size());
    for (const Task& task : ordered) intervals.push_back(timed(builder, task));

    const std::size_t count = ordered.size();
    const bool orders_all = count <= most_ordered_tasks && builder.may_decompose(count * count) &&
                            builder.orders_pairs();
    // A time table does not see a task of no duration, and a strict machine has no other excuse.
    const auto may_be_instant = [&](const Task& task) { return builder.min(task.duration) == 0; };
    const std::size_t instants =
        is_strict ? as_index(std::ranges::count_if(ordered, may_be_instant)) : 0;
    const bool orders_instants = instants != 0 && builder.may_decompose(instants * count);
    if (!orders_all && instants != 0 && !orders_instants) {
        std::vector<Extent> extents;
        extents.reserve(ordered.size());
        for (const Task& task : ordered)
            extents.push_back({task.start, task.duration, builder.indicator(task.demand >= 1)});
        add_separation(builder, extents, 1);
    }
    Machine machine;
    if (orders_all) machine.before.assign(count * count, never);
    for (std::size_t second = 0; second < count && (orders_all || orders_instants); ++second) {
        machine.is_sure.push_back(second < sure);
        machine.starts.push_back(ordered[second].start);
        machine.present.push_back(intervals[second].present);
        for (std::size_t first = 0; first < second; ++first) {
            if (!orders_all && !may_be_instant(ordered[first]) && !may_be_instant(ordered[second]))
                continue;
            const auto [is_first, is_second] =
                order_pair(builder, intervals[first], intervals[second], 0, 0,
                           {excuse_of(ordered[first]), excuse_of(ordered[second])});
            if (!orders_all) continue;
            machine.before[first * count + second] = is_first;
            machine.before[second * count + first] = is_second;
        }
    }
    if (orders_all && count > 1) builder.add_machine(std::move(machine));
    if (!orders_all) {
        for (Task& task : ordered) {
            task.demand = builder.indicator(task.demand >= 1);
            builder.add_cumulative_start(task.start);
        }
        add_time_table(builder, ordered, constant(1));
        add_energy_overload(builder, ordered, constant(1));
    }
    add_edge_finding(builder, intervals);
}

void Disjunctive::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<Task> lasting;
    for (const auto& [start, size, present] : tasks) {
        if (builder.max(present) == 0) continue;
        const View duration = natural_size(builder, size, present);
        if (is_strict || builder.max(duration) > 0) lasting.push_back({start, duration, present});
    }
    post_machine(builder, lasting, is_strict);
    add_energy_rows(builder, lasting, constant(1));
}

}  // namespace bt::cp
