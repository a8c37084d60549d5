#include "cli/watchdog.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <string>
#include <system_error>

#include "cli/exit_status.hpp"
#include "cli/log.hpp"

namespace bt::cli {

Watchdog::Watchdog(std::string_view plugin) {
    const auto watch = [this, name = std::string(plugin)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        for (std::condition_variable_any timer; search::Clock::now() < due_.load();) {
            timer.wait_for(lock, stop, std::chrono::milliseconds(100), [] { return false; });
            if (stop.stop_requested()) return;
        }
        log::error("plugin '" + name +
                   "' failed: a member did not return by the time limit; look for an endless loop");
        std::_Exit(exit_status::plugin_failed);
    };
    try {
        thread_ = std::jthread(watch);
    } catch (const std::system_error&) {
        log::debug("the system gives no more threads, so nothing watches for an endless loop");
    }
}

void Watchdog::allow(search::Seconds limit) {
    constexpr search::Seconds grace{1.4};
    constexpr search::Seconds longest{1e9};
    due_ = search::Clock::now() +
           std::chrono::round<search::Clock::duration>(std::min(limit, longest) + grace);
}

}  // namespace bt::cli
