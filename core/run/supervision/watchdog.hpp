// Tells a plugin that is slow to stop from one that never will.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "solve/conclusion.hpp"
#include "system/units.hpp"

namespace bt::run {

// How long a call may go on after the run was told to stop.
inline constexpr Seconds usual_grace{1.4};

// What to tell the user of a call that was given up on.
std::string overrun_message(solver::Phase phase, Seconds grace);

// Of one thread that calls a plugin. Another thread watches it.
class Watchdog {
public:
    // For the watched thread. Its limit counts from `since`.
    void begin(solver::Phase phase, Clock::time_point since = Clock::now()) {
        phase_ = phase;
        since_ = since;
    }
    // Returns how long it was busy.
    Clock::duration rest() {
        const Clock::duration spent = busy_for().value_or(Clock::duration{});
        since_ = resting;
        return spent;
    }

    solver::Phase phase() const { return phase_; }
    // Nothing while it rests.
    std::optional<Clock::duration> busy_for() const;

    // For the watching thread, at each look once the other should have stopped. `passed` is how
    // much of the time since the last look counts against it.
    bool gives_up(Clock::duration passed, Seconds grace);

private:
    static constexpr auto resting = Clock::time_point::max();

    std::atomic<solver::Phase> phase_ = solver::Phase::reading;
    std::atomic<Clock::time_point> since_ = resting;
    Clock::time_point overdue_since_;  // what `since_` was when the overrun began
    Clock::duration overdue_{};
};

// For a command that calls a plugin outside a batch. Runs the work on another thread, and rethrows
// its exception. If it crashes, or stays busy for the grace period past the limit, `on_stuck` ends
// the process. It is given the message for the latter.
void run_watched(std::optional<Seconds> limit, Seconds grace,
                 const std::function<void(Watchdog&)>& work,
                 const std::function<void(const std::string&)>& on_stuck);

}  // namespace bt::run
