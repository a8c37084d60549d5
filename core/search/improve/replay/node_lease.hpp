// Counts the nodes of one thread that visits a few at a time, within the job's limits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "search/job/context.hpp"

namespace bt::search {

class NodeLease {
public:
    explicit NodeLease(Context& context) : context_(context) {}

    // How many may be visited before asking again; 0 once the job has stopped.
    std::uint64_t available() {
        if (done_.nodes == std::min(lease_, between_looks)) {
            settle();
            lease_ = context_.meter.lease_nodes();
        }
        return context_.stop.is_set() ? 0 : std::min(lease_, between_looks) - done_.nodes;
    }

    void spend(std::uint64_t nodes) {
        done_.nodes += nodes;
        total_ += nodes;
    }
    std::uint64_t total() const { return total_; }

    // Call this before the thread does anything else.
    void settle() { context_.meter.record(std::exchange(done_, {}), std::exchange(lease_, 0)); }

private:
    static constexpr std::uint64_t between_looks = 4096;

    Context& context_;
    Statistics done_;
    std::uint64_t lease_ = 0, total_ = 0;
};

}  // namespace bt::search
