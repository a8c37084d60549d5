#pragma once

#include <array>
#include <bt/decimal.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bt::search {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// These apply to each instance.
struct Limits {
    std::optional<Seconds> time{};
    std::optional<std::uint64_t> nodes{};
    std::optional<std::uint64_t> solutions{};
    std::optional<Decimal> target{};
    std::optional<double> gap{};  // |bound - objective| / |objective|
};

enum class Stop : std::uint8_t {
    none,
    time,
    nodes,
    memory,
    solutions,
    target,
    gap,
    signal,
    found,
    proved,
    failure
};

// Empty for the stops that are not limits: `first` has its solution, one thread has a proof that
// the others need not wait for, or the plugin failed.
inline std::string_view name_of(Stop stop) {
    static constexpr std::array<std::string_view, 11> names{
        "", "time", "nodes", "memory", "solutions", "target", "gap", "signal", "", "", ""};
    return names.at(static_cast<std::size_t>(stop));
}

}  // namespace bt::search
