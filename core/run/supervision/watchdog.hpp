// Tells a plugin that is slow to stop from one that never will.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "solve/conclusion.hpp"
#include "system/units.hpp"

namespace bt::run {

// Of one thread that calls a plugin. Another thread watches it.
class Watchdog {
public:
    static constexpr Seconds usual_grace{1.4};

    // For the watched thread. Its limit counts from `since`.
    void begin(solver::Phase phase, Clock::time_point since = Clock::now()) {
        phase_ = phase;
        since_ = since;
    }
    void rest() { since_ = resting; }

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
// its exception. If it stays busy for a grace period past the limit, `on_hang` ends the process.
void run_watched(std::optional<Seconds> limit, const std::function<void(Watchdog&)>& work,
                 const std::function<void()>& on_hang);

}  // namespace bt::run
