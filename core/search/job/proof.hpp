// What a job has proved. Any thread may call it.
#pragma once

#include <bt/gain.hpp>
#include <mutex>

#include "search/job/incumbent.hpp"

namespace bt::search {

class Proof {
public:
    explicit Proof(Incumbent& incumbent) : incumbent_(incumbent) {}

    // No solution that has yet to be offered or counted has more gain than this.
    void prove(Gain ceiling) {
        const std::scoped_lock lock(mutex_);
        if (ceiling >= ceiling_) return;
        ceiling_ = ceiling;
        incumbent_.meet_ceiling(ceiling);
    }

    // no_gain when nothing is left.
    Gain ceiling() const {
        const std::scoped_lock lock(mutex_);
        return ceiling_;
    }

    bool is_complete() const { return !incumbent_.may_improve(ceiling()); }

private:
    Incumbent& incumbent_;
    mutable std::mutex mutex_;
    Gain ceiling_ = unlimited;
};

}  // namespace bt::search
