// How one instance is searched. The library, bt-run and its checks all come through here.
#pragma once

#include <bt/limits.hpp>
#include <optional>

#include "host/loading/arguments.hpp"
#include "search/job/job.hpp"
#include "search/strategies/strategy.hpp"
#include "solve/conclusion.hpp"

namespace bt::solver {

// Throws an InputFailure if the search is asked for something that has no meaning for this model.
void require_suitable(const host::Model& model, const search::Resources& resources);

// Runs a strategy until it returns or the job stops. A failure is kept in the job.
void search_instance(search::Job& job, const search::Strategy& strategy,
                     const host::Arguments& options);

// After the search of the model's stage. If that is proved and another stage follows, the model
// enters it, and the result is for its job to resume. Otherwise the job has the instance's result.
std::optional<search::Snapshot> enter_next_stage(host::Model& model, search::Job& job,
                                                 const host::StopQuery& is_interrupted);

// Whether a time limit should end the reading or the set-up of an instance. Each has a tenth of a
// second whatever the limit, so that a tiny one still gives a result for every instance of a batch.
bool is_too_late_to_search(const Limits& limits, Clock::duration spent);

// The limit that the current exception stands for, before a search. Any other is thrown again.
Stop limit_behind_exception(Phase phase, bool is_interrupted);

// The limits of an instance that took this long to read.
Limits after_reading(Limits limits, Clock::duration reading);

}  // namespace bt::solver
