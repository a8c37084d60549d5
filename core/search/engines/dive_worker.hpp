// The threads of a depth-first search. Each takes a task from a pool, and runs the dive kernel on
// it a slice at a time.
#pragma once

#include "search/engines/depth_first.hpp"

namespace bt::search {

struct DiveAssignment {
    Context& context;
    WorkPool& pool;
    Proof* proof;  // null unless the pool is the job's frontier
    const DepthFirst& plan;
};

// About what a dive needs for each depth that it reaches, with what it takes to stop there.
Bytes bytes_per_depth(const host::Model& model);

void run_dive_workers(const DiveAssignment& assignment);

}  // namespace bt::search
