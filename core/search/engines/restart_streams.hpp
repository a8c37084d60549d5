#pragma once

#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

struct Restarts {
    std::uint64_t unit = 64;  // the nodes that the shortest run may back out of
    // Returns, with the job not stopped, once each thread has taken about this many steps.
    std::uint64_t step_budget = UINT64_MAX;
};

// A later call goes on with new runs.
void search_with_restarts(ProvingContext& context, const Restarts& plan);

}  // namespace bt::search
