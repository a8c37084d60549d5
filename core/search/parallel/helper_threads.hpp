#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "search/job/context.hpp"

namespace bt::search {

// Helper threads for one job, joined at the end. One thread at a time may use this.
class HelperThreads {
public:
    explicit HelperThreads(Context& context) : context_(context) {}

    // Whether a core is free. Until `join`, a thread that has ended still counts: it keeps its
    // stack, and short tasks would otherwise be started without end.
    bool has_room() const;
    // Runs a task on a free core, if there is room. An exception in it fails the job.
    bool try_start(std::function<void()> task);

    std::size_t size() const { return threads_.size(); }
    void join() { threads_.clear(); }

private:
    Context& context_;
    std::vector<std::jthread> threads_;
    bool refused_ = false;
};

}  // namespace bt::search
