#include "solve/instance_search.hpp"

#include <algorithm>
#include <bt/errors.hpp>

#include "search/improve/warm_start.hpp"

namespace bt::solver {
namespace {

constexpr Seconds always_allowed{0.1};

}  // namespace

void search_instance(search::Job& job, const search::Strategy& strategy,
                     const host::Arguments& options) {
    const host::StopQuery is_stopped = [&] { return job.stop.is_set(); };
    const host::StopScope scope(&is_stopped);
    try {
        search::ProvingContext context(job);
        search::follow_starts(context);
        if (!context.stop.is_set()) search::follow_hint(context);
        if (!context.stop.is_set()) strategy.search(context, options.view());
    } catch (...) {
        job.stop.fail();
    }
}

bool is_too_late_to_search(const Limits& limits, Clock::duration spent) {
    return limits.time && spent >= std::max(*limits.time, always_allowed);
}

Stop limit_behind_exception(Phase phase, bool is_interrupted) {
    try {
        throw;
    } catch (const CallStopped&) {
        return is_interrupted ? Stop::signal : Stop::time;
    } catch (const std::bad_alloc&) {
        if (phase == Phase::reading) throw;
        return Stop::memory;
    }
}

Limits after_reading(Limits limits, Clock::duration reading) {
    if (limits.time && reading > always_allowed)
        limits.time = std::max<Seconds>(Seconds{}, *limits.time - (reading - always_allowed));
    return limits;
}

}  // namespace bt::solver
