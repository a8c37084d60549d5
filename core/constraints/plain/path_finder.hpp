// Turns the values of a solution into its path in the plain face, and back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/plain/plain_face.hpp"

namespace bt::cp {

class PathFinder {
public:
    explicit PathFinder(const PlainFace& face) : face_(face), engine_(face.network(), false) {}

    // It throws unless the assignment is a solution.
    std::vector<std::uint64_t> path_to(const Assignment& assignment);

    // These walk down from the root, one choice at a time.
    void restart();
    const Offer* offer();  // null at the end of a path
    bool take(std::size_t position);
    Engine& engine() { return engine_; }

private:
    const PlainFace& face_;
    Engine engine_;
    Offer offer_;
    Cursor cursor_;
};

}  // namespace bt::cp
