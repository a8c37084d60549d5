// What a job has found: its best solution, and how many there have been. It keeps the limits on
// those: solutions, target and gap. Any thread may call it.
#pragma once

#include <bt/abi.h>

#include <bt/count.hpp>
#include <bt/gain.hpp>
#include <bt/limits.hpp>
#include <cstdint>
#include <mutex>
#include <optional>

#include "host/model/model.hpp"
#include "search/job/listener.hpp"
#include "search/job/stop_flag.hpp"
#include "search/job/stopwatch.hpp"

namespace bt::search {

// |bound - objective| / |objective|, which is infinite for an objective of 0 with room above it.
double relative_gap(Gain best, Gain ceiling);

class Incumbent {
public:
    Incumbent(const host::Model& model, const Limits& limits, bt_shared& shared, StopFlag& stop,
              Listener& listener, const Stopwatch& stopwatch);

    Gain best() const { return gains::best_of(shared_); }
    bool may_improve(Gain ceiling) const { return ceiling > gains::cut_level(best()); }

    // Any goal but `count`. False when the solution is wanted but a limit turns it away.
    bool offer(Path path, Gain gain);

    // How many more solutions of this weight reach the limit.
    std::uint64_t count_wanted(std::uint64_t weight) const;

private:
    friend class Job;
    friend class Proof;
    friend class WorkMeter;

    struct Findings {
        std::optional<Path> solution;
        Gain best = no_gain;
        Seconds time_to_best{};
        Count count;                 // in this run
        Gain turned_away = no_gain;  // the best solution offered after a stop that forbids more
    };

    Findings findings() const;
    void resume(Findings findings);
    // A solution of this gain is known elsewhere, so only better ones matter here.
    void hear_of(Gain gain);
    void add_count(const Count& count);
    Count take_count();
    void meet_ceiling(Gain ceiling);

    // With the lock held.
    void take_best(Gain gain);
    void check_limits();

    const host::Model& model_;
    const Limits& limits_;
    bt_shared& shared_;
    StopFlag& stop_;
    Listener& listener_;
    const Stopwatch& stopwatch_;

    mutable std::mutex mutex_;
    Findings findings_;
    Gain ceiling_ = unlimited;  // the lowest that has been proved
    std::uint64_t turns_ = 0;
    bool closed_ = false;
};

}  // namespace bt::search
