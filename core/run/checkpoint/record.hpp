// Where one instance stands, in a form that outlives its job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "run/checkpoint/method.hpp"
#include "run/checkpoint/packing.hpp"
#include "run/checkpoint/plugin_change.hpp"
#include "search/job/job.hpp"

namespace bt::run {

struct Record {
    ModelVersion model;
    Method method;
    bool finished = false;  // the strategy returned, and not for a limit
    search::Snapshot snapshot;
    // Of the plugin's file, and of the choices on the paths. 0 is unknown.
    std::uint64_t plugin_hash = 0;
    std::uint64_t choices_hash = 0;

    // No other method could give a different answer.
    bool is_settled() const;
};

// Nothing when `Job::snapshot` gives nothing.
std::optional<Record> record_of(search::Job& job, std::string_view strategy,
                                Clock::duration longest_wait = {});

// Throws unless the record's paths can be followed in this model.
void require_fit(const Record& record, const host::Model& model);

// These fix the checkpoint format: a change here is a new version of it.

template <class Side>
void transfer(Side& side, bt_level& level) {
    side(level.to, level.ceiling);
}

template <class Side>
void transfer(Side& side, search::Task& task) {
    host::Work& work = task.work;
    side(task.of_origins, task.weight, work.path, work.from, work.to, work.ceiling, work.levels);
    if (work.levels.size() > work.path.size()) throw Malformed();
}

template <class Side>
void transfer(Side& side, search::ValuedPath& solution) {
    side(solution.path, solution.gain);
}

template <class Side>
void transfer(Side& side, Statistics& s) {
    side(s.nodes, s.refused, s.cut, s.memo_hits, s.memo_size, s.dominated, s.expansions, s.depth,
         s.solutions);
    if (side.format >= 2) side(s.conflicts, s.restarts, s.clauses, s.propagations, s.work);
}

template <class Side>
void transfer(Side& side, Record& record) {
    search::Snapshot& snapshot = record.snapshot;
    search::JobSummary& summary = snapshot.summary;
    std::uint64_t progress = 2 * snapshot.stage + (record.finished ? 1 : 0);
    side(record.model, record.method, progress, summary.stop);
    if (Side::reads)
        std::tie(snapshot.stage, record.finished) = std::pair(progress / 2, progress % 2 != 0);
    side(summary.solution, summary.best, summary.ceiling, summary.time_to_best, summary.kernel);
    side(summary.statistics, summary.time, snapshot.earlier, snapshot.earlier_time, snapshot.pass,
         snapshot.frontier);
    if (side.format >= 2)
        side(record.plugin_hash, record.choices_hash, summary.level, summary.kept,
             snapshot.clauses);
    if (summary.stop > Stop::failure) throw Malformed();
}

}  // namespace bt::run
