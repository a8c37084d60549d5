// One instance, searched by all the ranks of a cluster.
//
// Each rank has an agent: a thread with a slot in its job's pool, as if it were a worker whose
// dive is the rest of the cluster. The leader's polls carry the best value down the tree, and
// solutions and statistics up, so the leader's job is the whole search. For a snapshot its agent
// freezes the others and parks with their frontiers; at the end it leaves with them.
#pragma once

#include <cstdint>

#include "host/input/instances.hpp"
#include "run/batch/batch_thread.hpp"
#include "run/batch/request.hpp"
#include "run/cluster/peers.hpp"

namespace bt::run {

// What a helper needs to make the leader's model.
struct SharedModel {
    std::string name;
    std::uint64_t stage = 0;
    host::Path solution{};  // of the earlier stages
};

// `number` is the instance's.
void lead_search(const Request& request, Peers& peers, search::Job& job, std::uint64_t number);
void help_search(const Request& request, Peers& peers, BatchThread& thread,
                 const host::Instance& instance, std::uint64_t number, const SharedModel& shared);

}  // namespace bt::run
