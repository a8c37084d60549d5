// What a dive has yet to search, as decisions, and as the words of a bt_work. Checkpoints hold
// those words, so their layout is fixed.
#pragma once

#include <bt/abi.h>

#include <bt/gain.hpp>
#include <span>
#include <vector>

#include "constraints/search/dive/path_finder.hpp"

namespace bt::cp {

struct Branch {
    Decision decision;
    bool is_open;  // its negation has yet to be searched
    Gain ceiling;  // over both
};

struct OpenWork {
    std::vector<Branch> branches;
    bool has_end = true;  // all that lies below the last branch has yet to be searched
    Gain ceiling = unlimited;
};

// The work may have decisions, an assignment, or positions in the plain tree.
OpenWork read_work(const bt_work& work, const ChoiceTree& tree, PathFinder& finder);
void write_work(const OpenWork& work, bt_work_sink sink, void* context);

// A guess, from the part of its variable's values that each decision takes.
double share_of_tree(const OpenWork& work, PathFinder& finder);

}  // namespace bt::cp
