// The work that a job has done, and the limits on it: nodes, time and memory. Any thread may call
// it.
#pragma once

#include <bt/abi.h>

#include <bt/statistics.hpp>
#include <cstdint>
#include <mutex>
#include <optional>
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
    // Stops the job if what is left of its time is needed to end it.
    void needs_to_end(Clock::duration time);
    void uses_kernel(std::string_view name);

    // These are of this run, and never fall. `steps` are nodes and refusals.
    Clock::duration elapsed() const { return stopwatch_.elapsed(); }
    std::uint64_t nodes() const;
    std::uint64_t work() const;
    std::uint64_t depth() const;  // the greatest
    // With the runs before a checkpoint.
    std::uint64_t total_steps() const;

    // Their nodes a second, if there were any.
    std::optional<double> earlier_rate() const;

    // Whether the clock may steer the search. A run on one thread must repeat node for node, unless
    // it comes near a time limit, so until then only its work may.
    bool may_use_clock() const;
    // How much of its node or time limit this run has used, if that may steer the search.
    std::optional<double> share_of_limit() const;

private:
    friend class Job;

    const Resources& resources_;
    Incumbent& incumbent_;
    StopFlag& stop_;
    const Stopwatch& stopwatch_;

    mutable std::mutex mutex_;
    Statistics done_;   // but for the solutions, which the incumbent counts
    Statistics taken_;  // from that, to be sent to another rank
    Statistics earlier_;
    std::string kernels_;
    std::uint64_t leased_ = 0;
};

Statistics statistics_of(const bt_tally& tally);

}  // namespace bt::search
