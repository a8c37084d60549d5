#pragma once

#include <cstdint>

#include "search/job.hpp"

namespace bt::search {

// With no key and no dominance this is plain depth-first search. See DepthFirst for `patience`.
void memoized_search(Job& job, std::uint64_t patience);

// For a strategy that has met the memory budget and freed its tables. The search starts again from
// the root, keeping the best solution and the bound.
void go_on_depth_first(Job& job);

}  // namespace bt::search
