#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "search/job.hpp"

namespace bt::search {

// Helper threads for one job, joined at the end. One thread at a time may use a crew.
class Crew {
public:
    explicit Crew(Job& job) : job_(job) {}

    // Runs a task on a free core, if there is one. An exception in it fails the job.
    bool recruit(std::function<void()> task);

    std::size_t size() const { return threads_.size(); }
    void join() { threads_.clear(); }

private:
    Job& job_;
    std::vector<std::jthread> threads_;
    bool refused_ = false;
};

}  // namespace bt::search
