// Predicts the size of the depth-first tree from random descents (Knuth, 1975). Each descent stops
// at a subtree that the dive kernel can finish in a few milliseconds, which lowers the variance,
// finds rare solutions, and times the very code that a run would use.
#pragma once

#include <cstdint>
#include <optional>

#include "host/model/model.hpp"
#include "system/units.hpp"

namespace bt::search {

// The range is two standard errors either side, and no lower than what was seen.
struct Estimated {
    double value = 0, low = 0, high = 0;
    bool is_trusted = true;  // no few samples outweigh the rest
};

struct Estimate {
    Estimated nodes;
    std::optional<Estimated> solutions;  // not under `best`, which cuts most of them
    Estimated seconds;                   // on one thread
    std::uint64_t samples = 0;           // none when the tree was searched whole
    // The samples were cut by the best value so far. However well they agree, a better value that
    // none of them met can shrink the tree by any factor, so each range starts at what was seen.
    bool may_shrink = false;
};

Estimate estimate(const host::Model& model, Seconds time, std::uint64_t seed);

}  // namespace bt::search
