#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

#include "search/job.hpp"

namespace bt::run {

// A thread that takes one instance after another, as others see it.
struct Solver {
    static constexpr auto idle = search::Clock::time_point::max();

    std::thread thread;
    std::atomic<search::Clock::time_point> busy_since = idle;  // in the plugin's hands
    std::mutex mutex;                                          // keeps `job` alive
    search::Job* job = nullptr;
    std::uint64_t instance = 0;
    bool searching = false;  // the job is the whole of the instance's search, and not yet over
};

// Lets others find a job, for as long as this lives.
class OnShow {
public:
    OnShow(Solver& solver, std::uint64_t instance, search::Job& job) : solver_(solver) {
        const std::scoped_lock lock(solver.mutex);
        solver.job = &job;
        solver.instance = instance;
    }
    OnShow(const OnShow&) = delete;
    OnShow& operator=(const OnShow&) = delete;
    ~OnShow() {
        const std::scoped_lock lock(solver_.mutex);
        solver_.job = nullptr;
    }

    void set_searching(bool searching) {
        const std::scoped_lock lock(solver_.mutex);
        solver_.searching = searching;
        if (!searching && solver_.job->pool().frozen()) solver_.job->pool().thaw();
    }

private:
    Solver& solver_;
};

}  // namespace bt::run
