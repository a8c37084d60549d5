// From what a job has found and proved to the result that a user is given.
#pragma once

#include <bt/conflict.hpp>
#include <bt/decimal.hpp>
#include <bt/status.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/model/replay.hpp"
#include "search/job/snapshot.hpp"

namespace bt::solver {

// What is done with an instance, in order.
enum class Phase : std::uint8_t { reading, set_up, search };
std::string_view name_of(Phase phase);
using bt::name_of;

// All of a result that may outlive its model.
struct Figures {
    Goal goal = Goal::first;
    bool minimizes = false;
    Status status = Status::unknown;
    Stop stopped_by = Stop::none;  // a limit, or none
    Phase stopped_in = Phase::search;
    std::optional<Decimal> objective;
    std::optional<Decimal> bound;
    std::optional<double> gap;
    // Those three are of the first objective, and these of each.
    std::vector<Decimal> objectives;
    std::vector<std::optional<Decimal>> bounds;
    std::optional<Count> count;
    Statistics statistics;
    Seconds time{};
    Seconds time_to_best{};
    std::string kernel;
    // The plugin's, if it gives one: why there is no solution, or why a finished search is no
    // proof.
    std::string reason;
    std::optional<Conflict> conflict;
};

struct Conclusion : Figures {
    std::optional<host::Replay> solution;
    // Under `keep`, the best first. There may be many, so each is `replayed` only when it is shown.
    std::vector<search::ValuedPath> kept;
};

// Throws unless the path is a solution, of this gain.
host::Replay replayed(const host::Model& model, search::ValuedPath found,
                      host::Replay::Words words = {});

// Whether the job has proved its solution the best, by the objective of its stage.
bool is_stage_proved(const host::Model& model, const search::JobSummary& summary);

// The one place where a status is decided. It claims only what the summary proves. Where
// there is no solution, the model may look for a short reason until `is_late`; with none, it may
// not.
Conclusion conclude(const host::Model& model, search::JobSummary summary,
                    host::Replay::Words words = {}, const host::StopQuery& is_late = {});

// Of an instance that was stopped before it had a model.
Conclusion conclude_unsearched(Goal goal, Stop reason, Phase phase, Seconds time);

}  // namespace bt::solver
