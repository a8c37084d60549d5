#include "run/supervision/watchdog.hpp"

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <utility>

#include "host/boundary.hpp"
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
                 const std::function<void(const std::string&)>& on_hang) {
    constexpr std::chrono::milliseconds tick{50};
    Watchdog watchdog;
    const auto is_late = [&] { return limit && watchdog.busy_for() >= on_the_clock(*limit); };
    std::packaged_task<void()> task([&, warn = host::WarningScope::current()] {
        const host::WarningScope warnings(warn);
        work(watchdog);
    });
    std::future<void> done = task.get_future();
    const std::jthread thread = system::start_thread([&] { task(); });
    if (!thread.joinable()) task();
    while (done.wait_for(tick) != std::future_status::ready) {
        if (is_late() && watchdog.gives_up(tick, grace))
            on_hang(overrun_message(watchdog.phase(), grace));
    }
    done.get();
}

}  // namespace bt::run
