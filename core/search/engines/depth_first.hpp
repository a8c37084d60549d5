// Drives dives over a frontier, on as many threads as are free. Idle workers are fed the shallowest
// untried choices of busy ones, as paths.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "search/job/context.hpp"
#include "search/observe/node_observer.hpp"

namespace bt::search {

// For a pass of iterative deepening. Each worker calls it.
class PassListener {
public:
    virtual ~PassListener() = default;
    virtual bt_pass for_new_worker() = 0;
    virtual void hear(const bt_tally& tally) = 0;  // after each slice
};

struct DepthFirst {
    // Called for each worker. Calls after the first are on the first worker's thread, between
    // slices, before the new worker starts.
    std::function<std::unique_ptr<NodeObserver>()> make_observer{};
    // Returns, with the job not stopped, once a worker has visited this many nodes.
    std::uint64_t node_budget = UINT64_MAX;
    std::function<bool()> is_done{};  // or once this holds
    bool alone = false;               // on this thread
    // What a node must beat, in place of the best solution so far. The dives then see a stop only
    // between slices.
    const bt_shared* own_level = nullptr;
    PassListener* pass = nullptr;  // with a level of its own
};

// Over the job's frontier. It proves the ceiling of what it leaves there.
void depth_first(ProvingContext& context, const DepthFirst& plan = {});

// A depth-first search that cannot prove. Its frontier is its own, and may be any part of the tree.
class Probe {
public:
    Probe(Context& context, Frontier frontier);

    void search(const DepthFirst& plan = {});
    // Of all that it has yet to search.
    Gain ceiling() const { return pool_.ceiling(); }

private:
    Context& context_;
    WorkPool pool_;
};

}  // namespace bt::search
