#include "run/checkpoint/salvage.hpp"

#include <utility>

#include "host/model/replay.hpp"

namespace bt::run {
namespace {

// False unless it is a solution with the value that was stored.
bool recover(search::ValuedPath& stored, const host::Model& model) {
    try {
        const host::Replay solution(model, stored.path);
        stored.path = solution.path();
        return !model.is_valued() || solution.gain() == stored.gain;
    } catch (const host::PluginFailure&) {
        return false;
    }
}

// False if one of them is lost.
bool recover_solutions(search::JobSummary& summary, const host::Model& model) {
    bool lost_kept = false;
    for (search::ValuedPath& kept : std::exchange(summary.kept, {})) {
        if (recover(kept, model)) {
            summary.kept.push_back(std::move(kept));
        } else {
            lost_kept = true;
        }
    }
    if (!summary.solution) return !lost_kept;
    search::ValuedPath best{std::move(*summary.solution), summary.best};
    const bool has_best = recover(best, model);
    summary.solution.reset();
    summary.best = no_gain;
    if (!has_best && summary.kept.empty()) return false;
    if (!has_best) best = summary.kept.front();
    summary.solution = std::move(best.path);
    summary.best = best.gain;
    return has_best && !lost_kept;
}

}  // namespace

bool return_to_stage(search::Snapshot& snapshot, Trust trust, host::Model& model) {
    const std::uint64_t stage = std::exchange(snapshot.stage, 0);
    search::JobSummary& summary = snapshot.summary;
    if (stage == 0 || !summary.solution) return stage == 0;
    try {
        if (trust != Trust::solutions && stage < model.objective_count()) {
            model.enter_stage(stage, *summary.solution);
            snapshot.stage = stage;
            return true;
        }
        summary.best = host::Replay(model, *summary.solution).gain();
    } catch (const host::NotASolution&) {  // NOLINT(bugprone-empty-catch): `salvage` drops it
    }
    return false;
}

bool salvage(Record& record, Trust trust, const host::Model& model) {
    search::Snapshot& snapshot = record.snapshot;
    search::JobSummary& summary = snapshot.summary;
    if (recover_solutions(summary, model) &&
        (trust == Trust::work || (trust == Trust::results && record.is_settled())))
        return true;
    record.finished = false;
    summary.stop = Stop::none;
    summary.ceiling = unlimited;
    summary.statistics.solutions = 0;
    snapshot.earlier.solutions = summary.solution ? 1 : 0;
    snapshot.frontier = search::whole_tree(model);
    snapshot.pass = 0;
    snapshot.clauses.clear();
    return false;
}

}  // namespace bt::run
