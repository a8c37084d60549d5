// The place in the output from which the next run goes on.
#pragma once

#include <cstdint>
#include <optional>

#include "run/checkpoint/fingerprint.hpp"

namespace bt::run {

// A place in the output: all of the instances before this one, and what this one has listed.
struct OutputPosition {
    std::uint64_t instance = 1;
    std::uint64_t bytes = 0;
    std::uint64_t hash = Digest().hash();
};

struct ResumePoint {
    OutputPosition position;
    std::optional<OutputPosition> retry{};  // the first instance before that which a limit stopped
    std::optional<OutputPosition> unproved{};  // the first that is not settled

    // It leaves an instance behind, in this state.
    void pass(bool is_finished, bool is_settled) {
        if (!is_finished && !retry) retry = position;
        if (!is_settled && !unproved) unproved = position;
    }

    void go_to(OutputPosition next) {
        position = next;
        if (retry && retry->instance >= next.instance) retry.reset();
        if (unproved && unproved->instance >= next.instance) unproved.reset();
    }
};

}  // namespace bt::run
