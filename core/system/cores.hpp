#pragma once

#include <atomic>

namespace bt::system {

// The threads that a run may keep busy. Each instance under way holds one, and a search that
// turns out long takes those that are free.
class Cores {
public:
    explicit Cores(unsigned total) : total_(total), free_(total) {}

    unsigned total() const { return total_; }
    bool any_free() const { return free_.load(std::memory_order_relaxed) != 0; }

    bool try_take() {
        unsigned free = free_;
        while (free != 0 && !free_.compare_exchange_weak(free, free - 1)) {
        }
        return free != 0;
    }

    void take() {
        while (!try_take()) free_.wait(0);
    }

    void give_back() {
        ++free_;
        free_.notify_one();
    }

private:
    unsigned total_;
    std::atomic<unsigned> free_;
};

}  // namespace bt::system
