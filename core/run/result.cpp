#include "run/result.hpp"

#include <algorithm>
#include <cmath>

namespace bt::run {
namespace {

using search::Stop;

Status status_of(Goal goal, const search::Standing& standing) {
    const bool found = standing.statistics.solutions != 0;
    // These stops answer the user's question, so they stand even if the search ended with them.
    const bool cut_short =
        standing.stop == Stop::solutions || standing.stop == Stop::target || standing.failure;
    const bool proved =
        !cut_short &&
        standing.ceiling <= (goal == Goal::best ? detail::cutoff(standing.best) : no_gain);
    if (!proved || (goal == Goal::first && found))
        return found ? Status::feasible : Status::unknown;
    if (enumerates(goal)) return Status::complete;
    return found ? Status::optimal : Status::infeasible;
}

}  // namespace

Result conclude(const host::Model& model, search::Standing standing) {
    const Goal goal = model.goal();
    Result result;
    result.status = status_of(goal, standing);
    if (result.status == Status::feasible || result.status == Status::unknown)
        result.stopped_by = standing.stop;
    if (enumerates(goal)) result.count = standing.statistics.solutions;
    if (standing.solution) {
        const host::Replay& solution =
            result.solution.emplace(model, std::move(*standing.solution));
        if (goal == Goal::best && solution.gain() != standing.best) {
            throw host::PluginFailure(
                "a solution has another value when it is replayed; bt-run check may find why",
                solution.path());
        }
        result.objective = solution.objective();
    }
    const Gain ceiling = std::max(standing.ceiling, standing.best);
    if (result.status == Status::optimal) {
        result.bound = result.objective;
        result.gap = 0;
    } else if (goal == Goal::best && ceiling != no_gain && ceiling != unlimited &&
               !standing.failure) {
        result.bound = model.value_of(ceiling);
        const double gap = search::relative_gap(standing.best, ceiling);
        if (result.solution && std::isfinite(gap)) result.gap = gap;
    }
    if (result.status == Status::infeasible ||
        (result.status == Status::complete && *result.count == 0))
        result.reason = model.why_infeasible();
    result.statistics = std::move(standing.statistics);
    result.time = standing.time;
    result.time_to_best = standing.time_to_best;
    result.kernel = std::move(standing.kernel);
    return result;
}

}  // namespace bt::run
