#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace bt::solver {

// Lets threads do something one at a time, in a set order, with no lock held while they do it.
// Every number from 0 up must take its turn.
class TurnQueue {
public:
    class Turn {
    public:
        Turn(TurnQueue& queue, std::uint64_t number) : queue_(queue) {
            std::unique_lock lock(queue.mutex_);
            queue.advanced_.wait(lock, [&] { return queue.next_ == number; });
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() {
            const std::scoped_lock lock(queue_.mutex_);
            ++queue_.next_;
            queue_.advanced_.notify_all();
        }

    private:
        TurnQueue& queue_;
    };

private:
    std::mutex mutex_;
    std::condition_variable advanced_;
    std::uint64_t next_ = 0;
};

}  // namespace bt::solver
