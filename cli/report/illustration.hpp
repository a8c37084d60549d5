// The parts of a report that call the plugin again once the search is over. They run in a side
// process, and send what matters most first, in case time runs out. Each text is JSON, under the
// name that it has in page/data.js.
#pragma once

#include "cli/config/config.hpp"
#include "cli/report/side_process.hpp"
#include "search/observe/profile.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// Sends `text`, `picture`, `tree` and `shapes`. The solution may be null.
void illustrate_answer(const host::Model& model, const host::Replay* solution, Seconds time,
                       const SideProcess::Send& send);

// A run's plain dives are not counted by depth, for that would slow them. This repeats the start of
// the search with counting on, and sends a better `profile` than the run's own if it can.
void recount_first_nodes(const Config& config, const host::Model& model,
                         const solver::Conclusion& result, const search::Profile& sampled,
                         Seconds time, const SideProcess::Send& send);

}  // namespace bt::cli
