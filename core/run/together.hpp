// One instance, searched by all the ranks of a cluster.
//
// Each rank has a courier: a thread with a seat in its job's pool, as if it were a worker whose
// dive is the rest of the cluster. The leader's surveys carry the best value down the tree, and
// solutions and statistics up, so the leader's job is the whole search. For a snapshot its courier
// freezes the others and parks with their frontiers; at the end it leaves with them.
#pragma once

#include <cstdint>

#include "host/instances.hpp"
#include "run/peers.hpp"
#include "run/request.hpp"
#include "run/solver.hpp"

namespace bt::run {

// All ranks give a search the same number, and no two searches have the same.
void lead_search(const Request& request, search::Job& job, std::uint64_t number);
void help_search(const Request& request, Solver& solver, const host::Instance& instance,
                 std::uint64_t number);

}  // namespace bt::run
