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

    // The bounds fix the author's variables. It throws unless they are a solution.
    const std::vector<std::uint64_t>& path_to(std::span<const Value> bounds);

    // These walk down from the root, one choice at a time.
    void restart();
    const Offer* offer();  // null at the end of a path
    bool take(std::size_t position);
    Engine& engine() { return engine_; }

private:
    struct Step {
        View variable;
        Range interval;
        Cursor cursor;
    };

    const PlainFace& face_;
    Engine engine_;
    Offer offer_;
    Cursor cursor_;
    // Solutions come in runs that share most of their path, so the last one's is kept.
    std::vector<Step> steps_;
    std::vector<std::uint64_t> path_;
    bool is_sound_ = false;
};

}  // namespace bt::cp
