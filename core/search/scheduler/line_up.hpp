// Which searches suit a job, and what each may claim of its time.
#pragma once

#include <vector>

#include "search/scheduler/scheduler.hpp"

namespace bt::search {

// The search that the line-up looks to for a proof.
enum class Prover : std::uint8_t { own_search, beam, memo, dive };
Prover prover_for(const Context& context);

// All that may help, for `auto`.
std::vector<ScheduledSearch> line_up(ProvingContext& context);
// Those that only improve a solution: the model's own, or else local search on its path.
std::vector<ScheduledSearch> improving_searches(Context& context);

}  // namespace bt::search
