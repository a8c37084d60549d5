#pragma once

#include <cstdint>
#include <optional>

#include "host/model/model.hpp"
#include "search/job/context.hpp"

namespace bt::search {

struct OpenOrigin {
    host::State state;
    Path path;
    std::uint64_t weight;
    Gain ceiling;
};

// Visits the root, or one of the starts, which takes one node of a lease. Nothing when it is
// complete, in which case the job has been told.
std::optional<OpenOrigin> visit_origin(Context& context, std::uint64_t index, std::uint64_t lease);

// The same for a strategy that has one root, whose ceiling it proves. Nothing also when the job
// has stopped.
std::optional<OpenOrigin> visit_root(ProvingContext& context);

}  // namespace bt::search
