#pragma once

#include <cstdint>

#include "search/job.hpp"

namespace bt::search {

// With no key and no dominance this is plain depth-first search. See DepthFirst for `patience`.
void memoized_search(Job& job, std::uint64_t patience);

}  // namespace bt::search
