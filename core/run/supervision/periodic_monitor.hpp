// Looks in on a batch now and then, to save its checkpoint and to tell of its progress. It has a
// thread of its own, since it may wait for the dives and for the disk.
#pragma once

#include <thread>

#include "run/batch/batch.hpp"

namespace bt::run {

class PeriodicMonitor {
public:
    explicit PeriodicMonitor(Batch& batch);

private:
    void work(const std::stop_token& stop);
    void save();
    void look_at(BatchThread& thread, const std::stop_token& stop, bool to_save,
                 Progress* progress);

    Batch& batch_;
    std::jthread thread_;
};

}  // namespace bt::run
