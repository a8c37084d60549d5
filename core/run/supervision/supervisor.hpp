#pragma once

#include "run/batch/ordered_output.hpp"
#include "run/batch/request.hpp"

namespace bt::run {

// Runs a batch on other threads while this one keeps time, passes on signals, flushes the output,
// and saves what has been found if the plugin crashes or never returns.
Ending run_supervised(const Request& request, Reporter& reporter, ResumableSink& sink);

}  // namespace bt::run
