#pragma once

#include <atomic>
#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

struct Restarts {
    std::uint64_t unit = 64;  // the nodes that the shortest run may back out of
    // Returns, with the job not stopped, once each thread has taken about this many steps.
    std::uint64_t step_budget = UINT64_MAX;
};

// `runs` counts them, so that a later call goes on with new ones.
void search_with_restarts(ProvingContext& context, const Restarts& plan,
                          std::atomic<std::uint64_t>& runs);

}  // namespace bt::search
