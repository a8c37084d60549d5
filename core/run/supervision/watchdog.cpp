#include "run/supervision/watchdog.hpp"

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <utility>

#include "host/boundary.hpp"
#include "run/supervision/signals.hpp"
#include "system/thread.hpp"

namespace bt::run {

std::string overrun_message(solver::Phase phase, Seconds grace) {
    return fmt::format(
        "a member did not return during {}{}, {:g} s after the run was told to stop; if it is only "
        "slow, "
        "raise limits.grace, and otherwise look for an endless loop",
        phase == solver::Phase::search ? "the " : "", name_of(phase), grace.count());
}

std::optional<Clock::duration> Watchdog::busy_for() const {
    const Clock::time_point since = since_;
    if (since == resting) return std::nullopt;
    return Clock::now() - since;
}

bool Watchdog::gives_up(Clock::duration passed, Seconds grace) {
    const Clock::time_point since = since_;
    overdue_ =
        std::exchange(overdue_since_, since) == since ? overdue_ + passed : Clock::duration{};
    return since != resting && overdue_ >= grace;
}

void run_watched(std::optional<Seconds> limit, Seconds grace,
                 const std::function<void(Watchdog&)>& work,
                 const std::function<void(const std::string&)>& on_stuck) {
    constexpr std::chrono::milliseconds tick{50};
    Watchdog watchdog;
    const auto is_late = [&] { return limit && watchdog.busy_for() >= on_the_clock(*limit); };
    std::packaged_task<void()> task([&, warn = host::WarningScope::current()] {
        const host::WarningScope warnings(warn);
        work(watchdog);
    });
    std::future<void> done = task.get_future();
    std::optional<Supervision> supervision(std::in_place);
    const std::jthread thread = system::start_thread([&] { task(); });
    if (!thread.joinable()) {
        supervision.reset();
        task();
    }
    for (bool is_done = false; !is_done;) {
        is_done = done.wait_for(tick) == std::future_status::ready;
        if (is_done) supervision.reset();
        if (const int signal = interrupt_signal()) end_now(signal);
        if (!is_done && (crash() || (is_late() && watchdog.gives_up(tick, grace))))
            on_stuck(overrun_message(watchdog.phase(), grace));
    }
    done.get();
}

}  // namespace bt::run
