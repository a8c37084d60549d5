// A job at one moment.
#pragma once

#include <bt/gain.hpp>
#include <bt/limits.hpp>
#include <bt/statistics.hpp>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "host/failure.hpp"
#include "search/job/frontier.hpp"
#include "search/job/kept_solutions.hpp"
#include "system/units.hpp"

namespace bt::search {

// What it has found, proved and done.
struct JobSummary {
    std::optional<host::Path> solution;
    Gain best = no_gain;
    std::vector<ValuedPath> kept;  // under `keep`, the best first
    Gain level = no_gain;          // only a solution with more gain than this would matter
    Gain ceiling = unlimited;  // on all that has not been searched; no_gain when nothing is left
    Stop stop = Stop::none;
    Statistics statistics;
    std::string kernel;
    Seconds time{};
    Seconds time_to_best{};
    std::exception_ptr failure;
};

// All that another job needs to go on from there.
struct Snapshot {
    JobSummary summary;  // its statistics and time are this run's, and no limit cuts its count
    Statistics earlier;  // of the runs before
    Seconds earlier_time{};
    Frontier frontier;
    std::uint64_t pass = 0;
    std::string clauses{};
    std::uint64_t stage = 0;  // of the model; its solution is optimal in the earlier ones
};

}  // namespace bt::search
