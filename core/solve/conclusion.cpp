#include "solve/conclusion.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <cmath>

#include "search/job/incumbent.hpp"

namespace bt::solver {
namespace {

Status status_of(Goal goal, const search::JobSummary& summary) {
    const bool found = summary.statistics.solutions != 0;
    // These stops answer the user's question, so they stand even if the search ended with them.
    const bool cut_short =
        summary.stop == Stop::solutions || summary.stop == Stop::target || summary.failure;
    const bool proved = !cut_short && summary.ceiling <= gains::cut_level(summary.level);
    if (!proved || (goal == Goal::first && found))
        return found ? Status::feasible : Status::unknown;
    if (enumerates(goal)) return Status::complete;
    return found ? Status::optimal : Status::infeasible;
}

// A limit cuts the reason short, and leaves the proof as it is.
std::string why_infeasible(const host::Model& model, const host::StopQuery& is_late) {
    if (model.type().explain != nullptr && is_late) {
        const host::StopScope scope(&is_late);
        try {
            host::call_plugin(model.type().explain, model.self());
        } catch (const CallStopped&) {     // NOLINT(bugprone-empty-catch)
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
        }
    }
    return model.why_infeasible();
}

}  // namespace

host::Replay replayed(const host::Model& model, search::ValuedPath found,
                      host::Replay::Words words) {
    host::Replay solution(model, std::move(found.path), words);
    if (model.is_valued() && solution.gain() != found.gain) {
        throw host::PluginFailure(
            "a solution has another value when it is replayed; bt-run check may find why, or if "
            "this is a resume, the plugin may have changed with no new model_version",
            solution.path());
    }
    return solution;
}

Conclusion conclude(const host::Model& model, search::JobSummary summary, host::Replay::Words words,
                    const host::StopQuery& is_late) {
    const Goal goal = model.goal();
    Conclusion result;
    result.goal = goal;
    result.minimizes = model.minimizes();
    result.status = status_of(goal, summary);
    if (result.status != Status::feasible && result.status != Status::unknown) {
        result.reason = model.caveat(summary.level);
        if (!result.reason.empty()) {
            result.status = summary.statistics.solutions != 0 ? Status::feasible : Status::unknown;
            summary.ceiling = unlimited;
        }
    }
    if ((result.status == Status::feasible || result.status == Status::unknown) &&
        is_limit(summary.stop))
        result.stopped_by = summary.stop;
    if (enumerates(goal)) result.count = summary.statistics.solutions;
    if (!summary.kept.empty()) summary.solution = summary.kept.front().path;
    result.kept = std::move(summary.kept);
    if (summary.solution) {
        result.solution = replayed(model, {std::move(*summary.solution), summary.best}, words);
        result.objective = result.solution->objective();
    }
    const Gain ceiling = std::max(summary.ceiling, summary.best);
    if (result.status == Status::optimal) {
        result.bound = result.objective;
        result.gap = 0;
    } else if (goal == Goal::best && ceiling != no_gain && ceiling != unlimited &&
               !summary.failure && model.caveat(std::max(ceiling, summary.level)).empty()) {
        result.bound = model.value_of(ceiling);
        const double gap = search::relative_gap(summary.best, ceiling);
        if (result.solution && std::isfinite(gap)) result.gap = gap;
    }
    // Under a cutoff there may well be solutions, so the model's reason would not be the true one.
    if (result.status == Status::infeasible ||
        (result.status == Status::complete && *result.count == 0))
        result.reason = model.has_cutoff() ? "no solution is as good as the cutoff"
                                           : why_infeasible(model, is_late);
    result.statistics = std::move(summary.statistics);
    result.time = summary.time;
    result.time_to_best = summary.time_to_best;
    result.kernel = std::move(summary.kernel);
    return result;
}

Conclusion conclude_unsearched(Goal goal, Stop reason, Phase phase, Seconds time) {
    Conclusion result;
    result.goal = goal;
    result.stopped_by = reason;
    result.stopped_in = phase;
    if (enumerates(goal)) result.count = 0;
    result.time = time;
    return result;
}

std::string_view name_of(Phase phase) {
    return phase == Phase::reading ? "reading" : phase == Phase::set_up ? "set-up" : "search";
}

}  // namespace bt::solver
