// The constraints on optional tasks. Each list of tasks comes as three arguments: whether they
// occur, their starts, and their durations.
#include <array>

#include "predicates.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;

cp::Interval task_of(Call& call, Bool occurs, Int start, Int duration) {
    const cp::Sum end = cp::Sum(start) + duration;
    return {start, duration,
            is_constant(duration) ? Int(start.id, end.constant) : call.model().value_of(end),
            occurs};
}

std::vector<cp::Interval> tasks_from(Call& call, std::size_t first) {
    const std::vector<Bool> occurs = call.booleans(first);
    const Ints starts = call.integers(first + 1), durations = call.integers(first + 2);
    if (starts.size() != occurs.size() || durations.size() != occurs.size())
        call.fail("has arrays of different lengths");
    std::vector<cp::Interval> tasks;
    tasks.reserve(occurs.size());
    for (std::size_t task = 0; task < occurs.size(); ++task)
        tasks.push_back(task_of(call, occurs[task], starts[task], durations[task]));
    return tasks;
}

void optional_cumulative(Call& call) {
    call.post(cp::cumulative(tasks_from(call, 0), call.integers(3), call.integer(4)));
}

void optional_disjunctive(Call& call) {
    call.post(cp::disjunctive(tasks_from(call, 0), call.constant(3) != 0));
}

void optional_alternative(Call& call) {
    call.post(cp::alternative(task_of(call, call.boolean(0), call.integer(1), call.integer(2)),
                              tasks_from(call, 3)));
}

void optional_diffn(Call& call) {
    call.post(cp::no_overlap(tasks_from(call, 0), tasks_from(call, 3)));
}

}  // namespace

std::span<const Predicate> optional_predicates() {
    static constexpr auto table = std::to_array<Predicate>({
        {"bt_cumulative_opt", 5, optional_cumulative},
        {"bt_disjunctive_opt", 4, optional_disjunctive},
        {"bt_alternative_opt", 6, optional_alternative},
        {"bt_diffn_opt", 6, optional_diffn},
    });
    return table;
}

}  // namespace flatzinc
