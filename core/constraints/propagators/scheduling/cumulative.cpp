// The tasks never demand more than the capacity.
#include <algorithm>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

void post_resource(Builder& builder, std::vector<Task> tasks, View capacity) {
    constexpr std::size_t most_exclusive_tasks = 60;
    for (const Task& task : tasks)
        post_at_most(builder, {{{1, task.demand}, {-1, capacity}}, 0}, task.duration >= 1);
    std::erase_if(tasks, [&](const Task& task) {
        return builder.max(task.duration) == 0 || builder.max(task.demand) == 0;
    });
    Wide total = 0;
    for (const Task& task : tasks) total += builder.max(task.demand);
    if (tasks.size() < 2 || total <= builder.min(capacity)) return;

    add_energy_rows(builder, tasks, capacity);

    // Of the tasks that demand the most, no two fit together.
    const auto demand_of = [&](const Task& task) {
        return std::max<Value>(builder.min(task.demand), 1);
    };
    std::ranges::stable_sort(tasks, std::greater{}, demand_of);
    std::size_t exclusive = 1;
    while (exclusive < tasks.size() &&
           demand_of(tasks[exclusive - 1]) + demand_of(tasks[exclusive]) > builder.max(capacity))
        ++exclusive;
    const bool are_sure = std::ranges::all_of(tasks, [&](const Task& task) {
        return builder.min(task.duration) > 0 && builder.min(task.demand) > 0;
    });
    if (exclusive == tasks.size() && are_sure) return post_machine(builder, tasks, false);
    if (builder.learns() && exclusive >= 3 && exclusive <= most_exclusive_tasks)
        post_machine(builder, std::span(tasks).first(exclusive), false);

    for (const Task& task : tasks) builder.add_cumulative_start(task.start);
    add_time_table(builder, tasks, capacity);
    add_energy_overload(builder, tasks, capacity);
}

void Cumulative::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<Task> demanding;
    for (const auto& [start, duration, demand, present] : tasks) {
        if (builder.max(present) == 0) continue;
        builder.implies(present >= 1, capacity >= 0);
        const View needed = zero_unless(builder, demand, present);
        builder.require(needed >= 0);
        demanding.push_back({start, natural_size(builder, duration, present), needed});
    }
    if (demanding.empty()) return;
    if (builder.min(capacity) >= 0) return post_resource(builder, std::move(demanding), capacity);
    // With no task present, the capacity may be negative.
    const View room = new_auxiliary(builder, 0, std::max<Value>(builder.max(capacity), 0));
    Maximum{room, {capacity, constant(0)}}.post(builder, {});
    post_resource(builder, std::move(demanding), room);
}

}  // namespace bt::cp
