#include "run/supervision/watchdog.hpp"

#include <chrono>
#include <future>
#include <utility>

#include "host/boundary.hpp"
#include "system/thread.hpp"

namespace bt::run {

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

void run_watched(std::optional<Seconds> limit, const std::function<void(Watchdog&)>& work,
                 const std::function<void()>& on_hang) {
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
        if (is_late() && watchdog.gives_up(tick, Watchdog::usual_grace)) on_hang();
    }
    done.get();
}

}  // namespace bt::run
