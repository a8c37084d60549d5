#pragma once

#include <array>
#include <bt/model.hpp>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bt {

enum class Status : std::uint8_t {
    optimal,     // the solution is proved to be the best
    complete,    // every solution has been listed or counted, even if there is none
    feasible,    // there is a solution, and no proof of more
    infeasible,  // there is proved to be no solution
    unknown,
};

inline constexpr std::array<std::string_view, 5> status_names{"optimal", "complete", "feasible",
                                                              "infeasible", "unknown"};
constexpr std::string_view name_of(Status status) {
    return status_names.at(static_cast<std::size_t>(status));
}

inline constexpr std::array<std::string_view, 4> goal_names{"first", "all", "count", "best"};
constexpr std::string_view name_of(Goal goal) {
    return goal_names.at(static_cast<std::size_t>(goal));
}

}  // namespace bt
