// One search of one instance. It owns the parts that a strategy works with, and reads them all for
// a result or a checkpoint. A strategy never sees it, and is handed a context instead.
#pragma once

#include <bt/abi.h>

#include <atomic>
#include <cstdint>
#include <optional>

#include "search/job/context.hpp"
#include "search/job/snapshot.hpp"

namespace bt::search {

class Job {
public:
    Job(const host::Model& model, const Resources& resources, Listener& listener,
        Clock::time_point start, Role role = Role::leader);

    // Before the search begins.
    void resume(Snapshot snapshot);
    // Nothing when the frontier has been lost, or the dives have not parked within this time. The
    // frontier is frozen, or no one is searching.
    std::optional<Snapshot> snapshot(Clock::duration longest_wait = {});
    // For a job that goes on from this one's solution, once the model has entered its next stage.
    Snapshot start_of_next_stage() const;
    // With the runs before a checkpoint.
    JobSummary summary() const;

    // For a helper in a cluster: what the leader has found and its pass, and the statistics since
    // the last call.
    void hear_of(Gain level, std::optional<ValuedPath> solution, std::uint64_t pass) {
        incumbent.hear_of(level, std::move(solution));
        pass_ = pass;
    }
    std::uint64_t pass() const { return pass_; }
    Statistics take_statistics();

    bool is_out_of_time() const {
        return resources_.limits.time && stopwatch_.elapsed() >= *resources_.limits.time;
    }
    const host::Model& model() const { return model_; }
    const Resources& resources() const { return resources_; }
    Goal goal() const { return model_.goal(); }

private:
    friend class Context;
    friend class ProvingContext;

    JobSummary this_run() const;

    // Kernels read this at every step, so it has a cache line to itself.
    alignas(64) bt_shared shared_{no_gain, 0};
    alignas(64) const host::Model& model_;
    const Resources& resources_;
    Listener& listener_;
    Role role_;
    Stopwatch stopwatch_;
    std::atomic<std::uint64_t> pass_ = 0;
    SavedClauses clauses_;

public:
    Observers observers;
    StopFlag stop{shared_};
    Incumbent incumbent{model_, resources_, shared_, stop, listener_, stopwatch_};
    Proof proof{incumbent};
    WorkMeter meter{resources_, incumbent, stop, stopwatch_};
    WorkPool frontier{stop};
    CycleWatch cycles{model_, resources_.keep.has_value(), stop};
};

}  // namespace bt::search
