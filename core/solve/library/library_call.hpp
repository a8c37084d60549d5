// What a call to the library puts round the search of an instance: a timer, the stop token, the
// callback and the log. In bt-run, the batch and its supervisor do that.
#pragma once

#include <bt/data_value.hpp>
#include <bt/result.hpp>
#include <bt/solution_callback.hpp>
#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "host/boundary.hpp"
#include "solve/conclusion.hpp"
#include "solve/library/checked_options.hpp"

namespace bt::solver {

StartingPoint starting_point_of(const host::Replay& solution);
DataValue data_of(const host::Replay& solution);

inline std::optional<std::int64_t> digits_of(const std::optional<Decimal>& number) {
    return number ? std::optional(number->digits) : std::nullopt;
}

struct ReplayedSolution : Standing {
    host::Replay replay;
};

class LibraryCall {
public:
    explicit LibraryCall(const CheckedOptions& options);

    // The time limit counts from `start`. `last` is given the result's solution, if it has one, and
    // then each that is kept.
    Outcome solve(host::Model& model, const Limits& limits, Clock::time_point start,
                  const SolutionCallback<ReplayedSolution>& each,
                  const std::function<void(const ReplayedSolution&)>& last);

    // It takes the warnings that have come since the last outcome.
    Outcome outcome_of(Conclusion conclusion);

    // Each note is passed on once. Any thread may call it.
    void log(LogLevel level, std::string_view text);
    void report(const Improvement& improvement);

private:
    Outcome conclude(const search::Job& job, search::JobSummary summary,
                     const std::function<void(const ReplayedSolution&)>& last);

    const CheckedOptions& options_;
    host::WarningHandler warn_;
    host::WarningScope warnings_{&warn_};
    std::mutex mutex_;
    std::set<std::string, std::less<>> notes_;
    std::vector<std::string> warned_;
};

}  // namespace bt::solver
