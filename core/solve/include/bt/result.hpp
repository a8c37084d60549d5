#pragma once

#include <bt/conflict.hpp>
#include <bt/count.hpp>
#include <bt/decimal.hpp>
#include <bt/limits.hpp>
#include <bt/statistics.hpp>
#include <bt/status.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace bt {

// A solution's objectives, and where the search stood when it was found.
struct Standing {
    std::optional<std::int64_t> objective;  // the first, in the result's `decimal_places`
    std::optional<std::int64_t> bound;      // under `best`: a proved limit on its optimum
    std::vector<Decimal> objectives;
    double seconds = 0;  // since the search began
};

// All of a result but its solution.
struct Outcome {
    Goal goal = Goal::first;
    Status status = Status::unknown;
    Stop stopped_by = Stop::none;  // a limit, or none

    // With `decimal_places` 2, a value of 150 stands for 1.50.
    std::optional<std::int64_t> objective;
    std::optional<std::int64_t> bound;  // under `best`: a proved limit on the optimum
    int decimal_places = 0;
    std::optional<double> gap;
    // Those three are of the first objective. These are of each, in order of priority. A bound
    // holds of the solutions that are optimal in the earlier objectives.
    std::vector<Decimal> objectives;  // empty if there is no solution
    std::vector<std::optional<Decimal>> bounds;

    Count count;         // under `all` and `count`: a lower bound unless `complete`
    std::string reason;  // the model's, if it gives one, for a proof that there is no solution
    std::optional<Conflict> conflict;  // with that proof, if the model assumes or explains
    std::vector<std::string> warnings;

    Statistics stats;
    std::chrono::duration<double> time{};
    std::chrono::duration<double> time_to_best{};
    std::string model;
    std::string kernel;
};

template <class AnySolution>
struct ResultWith : Outcome {
    std::optional<AnySolution> solution;  // under `first` and `best`
    std::vector<AnySolution> kept;        // under `keep`, the best first

    // For the library: the solution, and then each that is kept.
    void add(AnySolution next) {
        if (solution) {
            kept.push_back(std::move(next));
        } else {
            solution.emplace(std::move(next));
        }
    }
};

}  // namespace bt
