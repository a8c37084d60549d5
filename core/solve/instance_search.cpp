#include "solve/instance_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/errors.hpp>
#include <bt/fields.hpp>
#include <map>

#include "host/suggestion.hpp"
#include "search/improve/warm_start.hpp"
#include "search/scheduler/endless_paths.hpp"

namespace bt::solver {
namespace {

constexpr Seconds always_allowed{0.1};

void require_one_objective(const host::Model& model, const search::Resources& resources) {
    const char* refused = resources.keep            ? "keep"
                          : resources.cutoff        ? "cutoff"
                          : resources.limits.target ? "a target (limits.target)"
                          : resources.limits.gap    ? "a gap limit (limits.gap)"
                                                    : nullptr;
    if (refused != nullptr && model.objective_count() > 1)
        throw host::InputFailure(
            fmt::format("{} is for a model with one objective, and this one has {}; leave it out",
                        refused, model.objective_count()),
            0);
}

void require_known_names(const host::Model& model, const StartingPoint& start) {
    const std::vector<NamedValues> known = host::Replay(model, {}, host::Replay::SoFar{}).values();
    std::map<std::string_view, std::size_t> dimensions;
    for (const NamedValues& each : known) dimensions[each.name] = each.lengths.size();
    for (const NamedValues& given : start.values) {
        const auto found = dimensions.find(given.name);
        if (found != dimensions.end() && found->second == given.lengths.size()) continue;
        if (found != dimensions.end())
            throw host::InputFailure(
                fmt::format("start: {} has {} dimensions in the model, and {} in the start",
                            quote(given.name), found->second, given.lengths.size()),
                0);
        std::vector<std::string_view> names;
        names.reserve(known.size());
        for (const NamedValues& each : known) names.emplace_back(each.name);
        const std::string advice = host::suggestion(given.name, names);
        throw host::InputFailure("start: the model has no variable named " + quote(given.name) +
                                     (advice.ends_with('?') ? advice : ""),
                                 0);
    }
}

}  // namespace

void require_suitable(const host::Model& model, const search::Resources& resources) {
    require_one_objective(model, resources);
    for (const StartingPoint& start : resources.starts) {
        if (!start.was_found && !start.values.empty()) require_known_names(model, start);
    }
}

void search_instance(search::Job& job, const search::Strategy& strategy,
                     const host::Arguments& options) {
    const host::StopQuery is_stopped = [&] { return job.stop.is_set(); };
    const host::StopScope scope(&is_stopped);
    try {
        search::ProvingContext context(job);
        if (!strategy.takes_cycles) job.cycles.refuse_for(strategy.name);
        if (const std::size_t stage = job.model().stage(); stage != 0) {
            context.note(fmt::format("objective {} is proved; searching objective {} of {}", stage,
                                     stage + 1, job.model().objective_count()));
        } else {
            search::follow_starts(context);
            if (!context.stop.is_set()) search::follow_hint(context);
        }
        if (!context.stop.is_set()) strategy.search(context, options.view());
        if (!strategy.takes_cycles) search::advise_on_long_path(context);
    } catch (...) {
        job.stop.fail();
    }
}

std::optional<search::Snapshot> enter_next_stage(host::Model& model, search::Job& job,
                                                 const host::StopQuery& is_interrupted) {
    if (!model.has_later_stage()) return std::nullopt;
    const search::JobSummary summary = job.summary();
    if (is_limit(summary.stop) || summary.stop == Stop::failure || !is_stage_proved(model, summary))
        return std::nullopt;
    try {
        const host::StopQuery is_late = [&] { return is_interrupted() || job.is_out_of_time(); };
        const host::StopScope scope(&is_late);
        if (is_late()) throw CallStopped();
        model.enter_stage(model.stage() + 1, summary.solution.value());
    } catch (...) {
        job.stop.override(limit_behind_exception(Phase::set_up, is_interrupted()));
        return std::nullopt;
    }
    return job.start_of_next_stage();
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
