// The paths to many nodes, as a tree of steps that point to their parents.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "host/failure.hpp"
#include "search/tables/blocks.hpp"

namespace bt::search {

class PathTree {
public:
    using Id = std::size_t;
    static constexpr Id root = 0;

    PathTree() { steps_.push_back({root, 0}); }

    Id add(Id parent, std::uint64_t position) {
        steps_.push_back({parent, position});
        return steps_.size() - 1;
    }

    Id parent(Id id) const { return steps_[id].parent; }

    host::Path path(Id id) const {
        host::Path result;
        for (; id != root; id = steps_[id].parent) result.push_back(steps_[id].position);
        std::ranges::reverse(result);
        return result;
    }

    host::Path path(Id parent, std::uint64_t position) const {
        host::Path result = path(parent);
        result.push_back(position);
        return result;
    }

    std::size_t size() const { return steps_.size(); }
    std::size_t bytes() const { return steps_.bytes(); }

    // Forgets every step that leads to none of these, and renumbers them.
    void keep_only(std::span<Id> ids) {
        std::vector<Id> renumbered(steps_.size(), root);
        for (const Id id : ids) renumbered[id] = 1;
        for (Id id = steps_.size(); id-- > 1;) renumbered[steps_[id].parent] |= renumbered[id];
        renumbered[root] = root;
        Id next = 1;
        for (Id id = 1; id < steps_.size(); ++id) {
            if (renumbered[id] == 0) continue;
            steps_[next] = {renumbered[steps_[id].parent], steps_[id].position};
            renumbered[id] = next++;
        }
        steps_.truncate(next);
        for (Id& id : ids) id = renumbered[id];
    }

private:
    struct Step {
        Id parent;
        std::uint64_t position;
    };

    Blocks<Step> steps_;
};

}  // namespace bt::search
