// Where depth-first workers get their work, and what is known of the work that they hold.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "host/kernels.hpp"
#include "search/job.hpp"

namespace bt::search {

struct Task {
    host::Work work;
    std::uint64_t weight = 1;             // of the start that it lies under
    std::optional<std::uint64_t> origin;  // set while that root or start has yet to be visited
};

class WorkPool {
public:
    // The whole tree is `origins` roots or starts. A pool with none is filled by `give`.
    WorkPool(Job& job, std::uint64_t origins) : job_(job), origins_(origins) {}

    // A worker's seat, which it names in the calls below.
    std::size_t join();

    // Waits for a task. Nothing when all work is done or the job has stopped.
    std::optional<Task> take(std::size_t seat);
    void give(Task task);

    // What a worker still holds has this ceiling; no_gain when it holds nothing.
    void holds(std::size_t seat, Gain ceiling);
    // Wakes those who wait, after a stop.
    void wake();

    bool anyone_waits() const { return unfed_.load(std::memory_order_relaxed) > 0; }
    Gain ceiling() const;

private:
    Job& job_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t origins_;
    std::uint64_t next_origin_ = 0;
    std::vector<Task> tasks_;
    std::vector<Gain> held_;
    std::atomic<std::int64_t> unfed_ = 0;  // workers that wait, less tasks that do
};

}  // namespace bt::search
