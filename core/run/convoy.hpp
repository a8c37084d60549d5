// A batch on a cluster. Every rank reads the input, a window of instances at a time. The window is
// dealt out, and each instance gets a short turn on one thread. Then the leader writes the results
// in order, and has all ranks search together where a turn was not enough.
#pragma once

#include "run/batch.hpp"

namespace bt::run {

void serve_with_peers(Batch& batch, Solver& solver);

}  // namespace bt::run
