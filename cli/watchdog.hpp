#pragma once

#include <atomic>
#include <string_view>
#include <thread>

#include "search/limits.hpp"

namespace bt::cli {

// Ends the process a little after a limit that it has been set: a plugin has not returned.
class Watchdog {
public:
    explicit Watchdog(std::string_view plugin);

    void allow(search::Seconds limit);
    void rest() { due_ = search::Clock::time_point::max(); }

private:
    std::atomic<search::Clock::time_point> due_ = search::Clock::time_point::max();
    std::jthread thread_;
};

}  // namespace bt::cli
