#pragma once

#include <cstdint>
#include <mutex>
#include <thread>

#include "run/supervision/watchdog.hpp"
#include "search/job/job.hpp"

namespace bt::run {

// A thread that takes one instance after another, as others see it.
struct BatchThread {
    std::jthread handle;
    Watchdog watchdog;
    std::mutex mutex;  // keeps `job` alive
    search::Job* job = nullptr;
    std::uint64_t instance = 0;
    bool searching = false;  // the job is the whole of the instance's search, and not yet over
    Clock::duration time_to_show{};  // of the latest job that overran, which is freed after it is
                                     // gone from here
};

// Lets others find a job, for as long as this lives.
class PublishedJob {
public:
    PublishedJob(BatchThread& thread, std::uint64_t instance, search::Job& job) : thread_(thread) {
        const std::scoped_lock lock(thread.mutex);
        thread.job = &job;
        thread.instance = instance;
    }
    PublishedJob(const PublishedJob&) = delete;
    PublishedJob& operator=(const PublishedJob&) = delete;
    ~PublishedJob() {
        const std::scoped_lock lock(thread_.mutex);
        thread_.job = nullptr;
    }

    void set_searching(bool searching) {
        const std::scoped_lock lock(thread_.mutex);
        thread_.searching = searching;
        if (!searching && thread_.job->frontier.frozen()) thread_.job->frontier.thaw();
    }

private:
    BatchThread& thread_;
};

}  // namespace bt::run
