#pragma once

#include <cstdint>
#include <optional>

#include "host/model.hpp"
#include "search/job.hpp"

namespace bt::search {

struct OpenOrigin {
    host::State state;
    Path path;
    std::uint64_t weight;
    Gain ceiling;
};

// Visits the root, or one of the starts, which takes one node of a lease. Nothing when it is
// complete, in which case the job has been told.
std::optional<OpenOrigin> visit_origin(Job& job, std::uint64_t index, std::uint64_t lease);

// The same for a strategy that has one root. Nothing also when the job has stopped; and a complete
// root proves the job.
std::optional<OpenOrigin> visit_root(Job& job);

}  // namespace bt::search
