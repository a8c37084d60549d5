// Turns the values of a solution into its path in the plain tree, and back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/search/dive/choice_tree.hpp"

namespace bt::cp {

class PathFinder {
public:
    explicit PathFinder(const ChoiceTree& tree) : tree_(tree), engine_(tree.network(), false) {}

    // It throws unless the assignment is a solution.
    std::vector<std::uint64_t> path_to(const Assignment& assignment);

    // These walk down from the root, one choice at a time.
    void restart();
    const DomainSplit* split();  // null at the end of a path
    bool take(std::size_t position);
    Engine& engine() { return engine_; }

private:
    const ChoiceTree& tree_;
    Engine engine_;
    DomainSplit split_;
    Cursor cursor_;
};

}  // namespace bt::cp
