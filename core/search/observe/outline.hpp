// The top of the plain depth-first tree, small enough to show.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/failure.hpp"
#include "host/model/model.hpp"
#include "system/units.hpp"

namespace bt::search {

struct Outline {
    struct Node {
        enum class Kind : std::uint8_t {
            branched,
            dead_end,
            refused,
            cut,
            solution,
            unexplored,
            more
        };

        Kind kind;
        host::Path path;          // of the parent, for `more`
        std::string words;        // for its choice
        Gain gain = 0;            // of a solution; the ceiling of a node that is cut
        std::size_t skipped = 0;  // the choices of its path that have no node
    };

    std::vector<Node> nodes;  // in the order of the search, from the root
    bool is_whole = false;
};

// If the tree is not shown whole, the way to `solution` is, and what cannot match its gain is cut.
// So is what has no more gain than `level`. Less is shown when time or memory runs out.
Outline outline_of(const host::Model& model, const host::Path* solution, Gain gain, Gain level,
                   Clock::time_point deadline);

}  // namespace bt::search
