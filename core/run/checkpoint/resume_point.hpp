// The place in the output from which the next run goes on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "run/checkpoint/checkpoint_file.hpp"

namespace bt::run {

class ResumePoint {
public:
    ResumePoint() = default;
    ResumePoint(OutputPosition position, std::optional<OutputPosition> retry)
        : position_(position), retry_(retry) {}

    const OutputPosition& position() const { return position_; }
    // The first instance before that which a limit stopped.
    const std::optional<OutputPosition>& retry() const { return retry_; }

    // `leaves_unfinished` says that a limit stopped the instance at which it stands now. False when
    // it may not move that far.
    bool move_to(OutputPosition next, bool leaves_unfinished) {
        if (redo_from_ && next.instance >= *redo_from_) return false;
        if (next.instance > position_.instance && leaves_unfinished && !retry_) retry_ = position_;
        position_ = next;
        return true;
    }

    // It never moves to this instance, or within it, again.
    void redo_from(std::uint64_t instance) {
        redo_from_ = std::min(instance, redo_from_.value_or(instance));
    }

    // Goes back to the instances that a limit stopped. False when there are none, or when an
    // instance has to be redone first.
    bool go_back_to_retry() {
        if (!retry_ || redo_from_) return false;
        position_ = *std::exchange(retry_, std::nullopt);
        return true;
    }

private:
    OutputPosition position_;
    std::optional<OutputPosition> retry_;
    std::optional<std::uint64_t> redo_from_;
};

}  // namespace bt::run
