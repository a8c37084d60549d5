// What depth-first search has yet to do. All of the tree outside it has been searched, whatever
// other strategies do meanwhile, so any thread, rank or later run may go on from it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "host/model/assignment.hpp"
#include "host/model/kernels.hpp"

namespace bt::search {

struct Task {
    host::Work work;
    std::uint64_t weight = 1;  // of the start that it lies under
    bool of_origins = false;   // [from, to) are roots or starts that have yet to be visited
};

// Levels stand for positions of the path, and a task of origins has no path yet.
inline bool is_well_formed(const Task& task) {
    return task.work.levels.size() <= task.work.path.size() &&
           (!task.of_origins || task.work.path.empty());
}

// The last task is the next.
using Frontier = std::vector<Task>;

inline Frontier whole_tree(const host::Model& model) {
    const std::uint64_t origins = model.origin_count();
    if (origins == 0) return {};
    return {{.work = {.to = origins}, .of_origins = true}};
}

inline Gain ceiling_of(const Frontier& frontier) {
    Gain ceiling = no_gain;
    for (const Task& task : frontier) ceiling = std::max(ceiling, task.work.highest_ceiling());
    return ceiling;
}

// The task of reaching a solution again. Its path is not empty.
inline Task task_to_reach(host::Path path) {
    if (host::is_assignment(path)) return {{std::move(path)}};
    const std::uint64_t last = path.back();
    path.pop_back();
    return {{std::move(path), last, last + 1}};
}

}  // namespace bt::search
