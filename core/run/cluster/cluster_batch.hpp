// A batch on a cluster. Every rank reads the input, a window of instances at a time. The window is
// dealt out, and each instance gets a short turn on one thread. Then the leader writes the results
// in order, and has all ranks search together where a turn was not enough.
#pragma once

#include "run/batch/batch.hpp"
#include "run/cluster/peers.hpp"

namespace bt::run {

// Makes the request one that these ranks serve together.
void spread_over(Peers& peers, Request& request);

}  // namespace bt::run
