#pragma once

#include <string>
#include <utility>

#include "search/job/job.hpp"
#include "support/first_model.hpp"

namespace support {

// A job with the goal `best` that nothing searches, so that a test can drive its parts.
struct IdleJob {
    IdleJob(const std::string& plugin, std::string input, unsigned core_count)
        : model(plugin, std::move(input), bt::Goal::best), cores(core_count) {}

    const FirstModel model;
    bt::system::Cores cores;
    bt::system::MemoryBudget memory{bt::Bytes{1} << 30,
                                    bt::system::MemoryBudget::Covers::reservations};
    const bt::search::Resources resources{cores, memory, {}, {}};
    bt::search::Listener listener;
    bt::search::Job job{model.get(), resources, listener, bt::Clock::now(),
                        bt::search::Role::helper};
};

}  // namespace support
