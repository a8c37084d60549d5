#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bt {

// Parts of a model that cannot all hold, together with the rest of it that they do not stand for.
struct Conflict {
    std::vector<std::size_t> assumptions;  // their positions, from 0
    // These two are for a model that is asked to explain its infeasibility.
    std::vector<std::string> labels;
    std::vector<std::string> unlabelled;  // the other constraints, as messages name them
    bool is_minimal = false;              // none is spare; a limit may leave that unproved
};

}  // namespace bt
