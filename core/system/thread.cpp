#include "system/thread.hpp"

#include <condition_variable>
#include <mutex>

namespace bt::system {

// A stop token orders its threads by atomics, which the thread sanitizer of a user's program cannot
// see in this library. So `wake` is made and destroyed under a mutex that was always there.
bool sleep_until(Clock::time_point time, const std::stop_token& stop) {
    static constinit std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable wake;
    lock.unlock();
    {
        const std::stop_callback on_stop(stop, [&] {
            const std::scoped_lock waking(mutex);
            wake.notify_one();
        });
        std::unique_lock waiting(mutex);
        wake.wait_until(waiting, time, [&] { return stop.stop_requested(); });
    }
    lock.lock();
    return !stop.stop_requested();
}

}  // namespace bt::system
