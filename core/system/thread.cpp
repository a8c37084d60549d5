#include "system/thread.hpp"

#include <condition_variable>
#include <mutex>

namespace bt::system {

bool sleep_until(Clock::time_point time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    return !std::condition_variable_any().wait_until(lock, stop, time,
                                                     [&] { return stop.stop_requested(); });
}

}  // namespace bt::system
