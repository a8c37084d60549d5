#include "solve/conclusion.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <cmath>

#include "search/job/incumbent.hpp"

namespace bt::solver {
namespace {

bool is_proved(const search::JobSummary& summary) {
    // These stops answer the user's question, so they stand even if the search ended with them.
    const bool cut_short =
        summary.stop == Stop::solutions || summary.stop == Stop::target || summary.failure;
    return !cut_short && summary.ceiling <= gains::cut_level(summary.level);
}

Status status_of(Goal goal, const search::JobSummary& summary) {
    const bool found = summary.statistics.solutions != 0;
    if (!is_proved(summary) || (goal == Goal::first && found))
        return found ? Status::feasible : Status::unknown;
    if (enumerates(goal)) return Status::complete;
    return found ? Status::optimal : Status::infeasible;
}

std::optional<Conflict> conflict_in(const host::Model& model) {
    if (model.type().conflict == nullptr) return std::nullopt;
    const bt_conflict_sink add = [](void* into, std::uint32_t kind, std::size_t position,
                                    bt_bytes name) {
        host::called_back([&] {
            auto& conflict = *static_cast<Conflict*>(into);
            if (kind == BT_CONFLICT_ASSUMPTION) return conflict.assumptions.push_back(position);
            (kind == BT_CONFLICT_LABEL ? conflict.labels : conflict.unlabelled)
                .emplace_back(static_cast<const char*>(name.data), name.size);
        });
    };
    Conflict conflict;
    const std::uint32_t kind =
        host::call_plugin(model.type().conflict, model.self(), add, &conflict);
    conflict.is_minimal = kind == BT_CONFLICT_MINIMAL;
    return kind == BT_CONFLICT_NONE ? std::nullopt : std::optional(std::move(conflict));
}

// A limit cuts the reason short, and leaves the proof as it is.
void explain_infeasibility(const host::Model& model, const host::StopQuery& is_late,
                           Figures& result) {
    if (model.type().explain != nullptr && is_late) {
        const host::StopScope scope(&is_late);
        try {
            host::call_plugin(model.type().explain, model.self());
        } catch (const CallStopped&) {     // NOLINT(bugprone-empty-catch)
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
        }
    }
    result.reason = model.why_infeasible();
    result.conflict = conflict_in(model);
}

// So far the result speaks of the objective of the model's stage.
void place_among_objectives(const host::Model& model, Figures& result) {
    result.bounds.assign(model.settled_objectives().begin(), model.settled_objectives().end());
    if (model.has_objective()) result.bounds.push_back(result.bound);
    if (model.has_later_stage() && result.bound && model.caveat(no_gain).empty()) {
        const std::vector<Decimal> at_best = model.objectives_in(model.origin(0).state.get());
        result.bounds.insert(result.bounds.end(), at_best.begin() + std::ssize(result.bounds),
                             at_best.end());
    }
    result.bounds.resize(model.objective_count());
    if (model.has_later_stage() && result.status == Status::optimal)
        result.status = Status::feasible;
    if (model.stage() == 0) return;
    result.bound = result.bounds.front();
    result.gap = 0;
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

bool is_stage_proved(const host::Model& model, const search::JobSummary& summary) {
    return status_of(model.goal(), summary) == Status::optimal &&
           model.caveat(summary.level).empty();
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
    if (enumerates(goal)) result.count = summary.statistics.solutions;
    if (!summary.kept.empty()) summary.solution = summary.kept.front().path;
    result.kept = std::move(summary.kept);
    if (summary.solution) {
        result.solution = replayed(model, {std::move(*summary.solution), summary.best}, words);
        result.objective = result.solution->objective();
        result.objectives = result.solution->objectives();
    }
    const Gain ceiling = std::max(summary.ceiling, summary.best);
    if (result.status == Status::optimal) {
        result.bound = model.value_of(summary.best);
        result.gap = 0;
    } else if (goal == Goal::best && ceiling != no_gain && ceiling != unlimited &&
               !summary.failure && model.caveat(std::max(ceiling, summary.level)).empty()) {
        result.bound = model.value_of(ceiling);
        const double gap = search::relative_gap(summary.best, ceiling);
        if (result.solution && std::isfinite(gap)) result.gap = gap;
    }
    place_among_objectives(model, result);
    if ((result.status == Status::feasible || result.status == Status::unknown) &&
        is_limit(summary.stop))
        result.stopped_by = summary.stop;
    // Under a cutoff there may well be solutions, so the model's reason would not be the true one.
    if (result.status == Status::infeasible ||
        (result.status == Status::complete && *result.count == 0)) {
        if (model.has_cutoff()) {
            result.reason = "no solution is as good as the cutoff";
        } else {
            explain_infeasibility(model, is_late, result);
        }
    }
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
