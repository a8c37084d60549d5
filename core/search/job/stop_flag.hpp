// Whether a job has been told to stop, and why. Kernels see it at once. Any thread may call it.
#pragma once

#include <bt/abi.h>

#include <atomic>
#include <bt/gain.hpp>
#include <bt/limits.hpp>
#include <exception>
#include <mutex>

namespace bt::search {

class StopFlag {
public:
    explicit StopFlag(bt_shared& shared) : shared_(shared) {}

    bool is_set() const { return (gains::attention_of(shared_) & BT_ATTENTION_STOP) != 0; }
    Stop reason() const { return reason_; }
    std::exception_ptr failure() const;

    // The first reason stands, unless a later one is set with `override`.
    void set(Stop reason);
    void override(Stop reason);
    // Stops for the current exception. Running out of memory is a limit, and no failure.
    void fail();

    // Calls the dives back to the host, or lets them go on.
    void ask_for_pause();
    void end_pause();

private:
    bt_shared& shared_;
    std::atomic<Stop> reason_ = Stop::none;
    mutable std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace bt::search
