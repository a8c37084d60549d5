// Drives dives over the job's frontier, on as many threads as are free. Idle workers are fed the
// shallowest untried choices of busy ones, as paths.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "host/kernels.hpp"
#include "search/job.hpp"

namespace bt::search {

// Sees each node of one worker's dives, and may keep the dive out of it.
class Watcher {
public:
    virtual ~Watcher() = default;
    virtual std::uint32_t shows() const = 0;  // BT_SHOW_ flags
    virtual void begin(const host::Work& work) = 0;
    virtual bool visit(const bt_node& node) = 0;
    // Another worker has taken some choices of the open node at this depth.
    virtual void split_at(std::size_t depth) = 0;
    // Hands over its statistics, and the solutions in what it skipped.
    virtual void flush(Statistics& into) = 0;
};

struct DepthFirst {
    // Called for each worker. Calls after the first are on the first worker's thread, between
    // slices, before the new worker starts.
    std::function<std::unique_ptr<Watcher>()> make_watcher{};
    // Returns, with the job not stopped, once a worker has visited this many nodes.
    std::uint64_t patience = UINT64_MAX;
    std::function<bool()> is_done{};  // or once this holds
    bool alone = false;               // on this thread
};

void depth_first(Job& job, const DepthFirst& plan = {});

}  // namespace bt::search
