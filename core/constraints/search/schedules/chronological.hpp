// Chronological scheduling: take the task that can start first, choose how to do it, and start it
// as early as it can. Ties go to the task that is most urgent.
#pragma once

#include <functional>
#include <optional>

#include "constraints/engine/engine.hpp"
#include "constraints/search/schedules/task_list.hpp"

namespace bt::cp {

struct TaskCursor {
    std::uint32_t first_open = 0;  // the tasks before it have started
    std::uint32_t current = 0;     // 1 + the task that is being placed, or 0
};

// The value that a search would like a variable to have, if it has a wish.
using Preference = std::function<std::optional<Value>(View)>;

// Nothing, once each start is fixed. It may try decisions on the engine, and takes them back.
std::optional<Literal> next_in_time(const TaskList& list, Engine& engine, TaskCursor& cursor,
                                    const Preference& preference);

}  // namespace bt::cp
