#pragma once

#include <array>
#include <bt/decimal.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "host/replay.hpp"
#include "search/job.hpp"

namespace bt::run {

enum class Status : std::uint8_t { optimal, complete, feasible, infeasible, unknown };

inline constexpr std::array<std::string_view, 5> status_names{"optimal", "complete", "feasible",
                                                              "infeasible", "unknown"};
inline std::string_view name_of(Status status) {
    return status_names.at(static_cast<std::size_t>(status));
}

inline constexpr std::array<std::string_view, 4> goal_names{"first", "all", "count", "best"};
inline std::string_view name_of(Goal goal) { return goal_names.at(static_cast<std::size_t>(goal)); }

struct Result {
    Status status = Status::unknown;
    search::Stop stopped_by = search::Stop::none;
    std::optional<Decimal> objective;
    std::optional<Decimal> bound;
    std::optional<double> gap;
    std::optional<search::Count> count;
    std::optional<host::Replay> solution;
    search::Statistics statistics;
    search::Seconds time{};
    search::Seconds time_to_best{};
    std::string kernel;
    std::string reason;  // the plugin's, if it gives one, for a proof that there is no solution
};

// The one place where a status is decided. It claims only what the standing proves.
Result conclude(const host::Model& model, search::Standing standing);

}  // namespace bt::run
