#pragma once

#include <cstdint>

#include "search/job.hpp"

namespace bt::search {

// Returns, with the job not stopped, once each thread has taken about `patience` steps. A later
// call goes on with new runs.
void search_with_restarts(Job& job, std::uint64_t patience);

}  // namespace bt::search
