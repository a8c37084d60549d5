#pragma once

#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>

#include "cli/exit_status.hpp"
#include "cli/log.hpp"
#include "search/limits.hpp"

namespace bt::cli {

// Ends the process if it is still here a little after `limit`: a plugin has not returned.
class Watchdog {
public:
    Watchdog(search::Seconds limit, std::string_view plugin) {
        try {
            thread_ =
                std::jthread([limit, name = std::string(plugin)](const std::stop_token& stop) {
                    constexpr search::Seconds grace{1.5};
                    constexpr search::Seconds longest{1e9};
                    std::mutex mutex;
                    std::unique_lock lock(mutex);
                    std::condition_variable_any().wait_for(
                        lock, stop, std::min(limit, longest) + grace, [] { return false; });
                    if (stop.stop_requested()) return;
                    log::error("plugin '" + name +
                               "' failed: a member did not return by the time limit; look for an "
                               "endless loop");
                    std::_Exit(exit_status::plugin_failed);
                });
        } catch (const std::system_error&) {
            log::debug("the system gives no more threads, so nothing watches for an endless loop");
        }
    }

private:
    std::jthread thread_;
};

}  // namespace bt::cli
