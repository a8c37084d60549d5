// The place in the output from which the next run goes on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "run/checkpoint/checkpoint_file.hpp"

namespace bt::run {

class ResumePoint {
public:
    ResumePoint() = default;
    ResumePoint(OutputPosition position, std::optional<OutputPosition> retry,
                std::optional<OutputPosition> unproved)
        : position_(position), retry_(retry), unproved_(unproved) {}

    const OutputPosition& position() const { return position_; }
    // The first instance before that which a limit stopped, and the first that is not settled.
    const std::optional<OutputPosition>& retry() const { return retry_; }
    const std::optional<OutputPosition>& unproved() const { return unproved_; }

    // `left` is the entry of the instance at which it stands now, if there is one. False when it
    // may not move that far.
    bool move_to(OutputPosition next, const Checkpoint::Entry* left) {
        if (redo_from_ && next.instance >= *redo_from_) return false;
        if (next.instance > position_.instance && left != nullptr) {
            if (!left->finished && !retry_) retry_ = position_;
            if (!left->settled && !unproved_) unproved_ = position_;
        }
        go_to(next);
        return true;
    }

    // For a run by another method.
    void go_back_to_unproved() {
        if (unproved_) go_to(*unproved_);
    }

    // It never moves to this instance, or within it, again.
    void redo_from(std::uint64_t instance) {
        redo_from_ = std::min(instance, redo_from_.value_or(instance));
    }

    // Goes back to the instances that a limit stopped. False when there are none, or when an
    // instance has to be redone first.
    bool go_back_to_retry() {
        if (!retry_ || redo_from_) return false;
        go_to(*retry_);
        return true;
    }

private:
    void go_to(OutputPosition position) {
        position_ = position;
        if (retry_ && retry_->instance >= position.instance) retry_.reset();
        if (unproved_ && unproved_->instance >= position.instance) unproved_.reset();
    }

    OutputPosition position_;
    std::optional<OutputPosition> retry_, unproved_;
    std::optional<std::uint64_t> redo_from_;
};

}  // namespace bt::run
