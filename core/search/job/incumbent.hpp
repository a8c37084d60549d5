// What a job has found: its best solution, and how many there have been. It keeps the limits on
// those: solutions, target and gap. Any thread may call it.
#pragma once

#include <bt/abi.h>

#include <atomic>
#include <bt/count.hpp>
#include <bt/gain.hpp>
#include <bt/limits.hpp>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "host/model/model.hpp"
#include "search/job/kept_solutions.hpp"
#include "search/job/listener.hpp"
#include "search/job/resources.hpp"
#include "search/job/stop_flag.hpp"
#include "search/job/stopwatch.hpp"

namespace bt::search {

// |bound - objective| / |objective|, which is infinite for an objective of 0 with room above it.
double relative_gap(Gain best, Gain ceiling);
// The most gain that falls short of a value.
Gain level_below(Decimal value, const host::Model& model);

class Incumbent {
public:
    Incumbent(const host::Model& model, const Resources& resources, bt_shared& shared,
              StopFlag& stop, Listener& listener, const Stopwatch& stopwatch);

    // Only a solution with more gain than this matters. It is the best gain so far, unless there
    // is a cutoff or several solutions are kept.
    Gain level() const { return gains::best_of(shared_); }
    bool may_improve(Gain ceiling) const { return ceiling > gains::cut_level(level()); }

    // Under `first` and `best`: the best solution, and its gain or else no_gain.
    std::optional<ValuedPath> solution() const;
    Gain best() const;
    // Under any goal, and in this run.
    bool has_any() const;
    // About how long the kept solutions will take to print.
    Clock::duration time_to_show() const { return time_to_show_; }

    // Any goal but a plain `count`. False when the solution is wanted but a limit turns it away.
    bool offer(Path path, Gain gain, const char* finder = nullptr);
    // The same from one who holds the complete state, which may spare a walk to it.
    bool offer_state(const void* state, Path path, Gain gain);
    // Names what is searching now, for the log. The text lives as long as the program.
    void credit(const char* finder) { finder_ = finder; }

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
        Gain level = no_gain;
        std::vector<ValuedPath> kept{};
    };

    Findings findings() const;
    void resume(Findings findings);
    // Of the level and the best solution elsewhere.
    void hear_of(Gain level, std::optional<ValuedPath> solution);
    void add_count(const Count& count);
    Count take_count();
    void meet_ceiling(Gain ceiling);

    // With the lock held.
    void estimate_time_to_show(const Path& sample);
    void raise_level(Gain level);
    void take_best(Gain gain);
    void check_limits();

    const host::Model& model_;
    const Limits& limits_;
    bt_shared& shared_;
    StopFlag& stop_;
    Listener& listener_;
    const Stopwatch& stopwatch_;

    mutable std::mutex mutex_;
    Findings findings_;  // but for the level and those kept
    std::optional<KeptSolutions> kept_;
    std::atomic<const char*> finder_ = nullptr;
    Gain ceiling_ = unlimited;  // the lowest that has been proved
    std::uint64_t turns_ = 0;
    bool closed_ = false;
    Clock::duration time_to_show_one_{};
    std::atomic<Clock::duration> time_to_show_{};
};

}  // namespace bt::search
