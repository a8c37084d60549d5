// The work that a job has done, and the limits on it: nodes, time and memory. Any thread may call
// it.
#pragma once

#include <bt/abi.h>

#include <bt/statistics.hpp>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "search/job/incumbent.hpp"
#include "search/job/resources.hpp"
#include "search/job/stop_flag.hpp"
#include "search/job/stopwatch.hpp"

namespace bt::search {

class WorkMeter {
public:
    WorkMeter(const Resources& resources, Incumbent& incumbent, StopFlag& stop,
              const Stopwatch& stopwatch)
        : resources_(resources), incumbent_(incumbent), stop_(stop), stopwatch_(stopwatch) {}

    // Nodes that the caller may visit, to be settled by `record`; 0 once the job has stopped.
    std::uint64_t lease_nodes();
    // Adds to the statistics and to the count, and looks at the limits.
    void record(const Statistics& done, std::uint64_t lease = 0);
    void uses_kernel(std::string_view name);

    // These are of this run, and `steps` are nodes and refusals.
    Clock::duration elapsed() const { return stopwatch_.elapsed(); }
    std::uint64_t nodes() const;
    // With the runs before a checkpoint.
    std::uint64_t total_steps() const;

private:
    friend class Job;

    const Resources& resources_;
    Incumbent& incumbent_;
    StopFlag& stop_;
    const Stopwatch& stopwatch_;

    mutable std::mutex mutex_;
    Statistics done_;  // but for the solutions, which the incumbent counts
    Statistics earlier_;
    std::string kernels_;
    std::uint64_t leased_ = 0;
};

Statistics statistics_of(const bt_tally& tally);

}  // namespace bt::search
