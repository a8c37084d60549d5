// What may end a search before it has its proof.
#pragma once

#include <array>
#include <bt/decimal.hpp>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bt {

// An objective to reach: a whole number, or a Decimal.
struct Target : Decimal {
    Target(std::int64_t whole) : Decimal{whole, 0} {}  // NOLINT(google-explicit-constructor)
    Target(Decimal number) : Decimal(number) {}        // NOLINT(google-explicit-constructor)
};

// These apply to each instance.
struct Limits {
    std::optional<std::chrono::duration<double>> time{};
    std::optional<std::uint64_t> nodes{};
    std::optional<std::size_t> memory{};  // in bytes; default: half of what the process may use
    std::optional<std::uint64_t> solutions{};  // under `best`, improvements
    std::optional<Target> target{};            // under `best`
    std::optional<double> gap{};               // under `best`: |bound - objective| / |objective|
};

// Checkpoints hold these numbers.
enum class Stop : std::uint8_t {
    none,
    time,
    nodes,
    memory,
    solutions,
    target,
    gap,
    signal,  // or a stop token
    found,   // `first` has its solution
    proved,  // one thread has a proof that the others need not wait for
    failure
};

// Whether the search was ended from outside, and could go on.
constexpr bool is_limit(Stop stop) { return stop >= Stop::time && stop <= Stop::signal; }

constexpr std::string_view name_of(Stop stop) {
    constexpr std::array<std::string_view, 11> names{"none",      "time",   "nodes",  "memory",
                                                     "solutions", "target", "gap",    "signal",
                                                     "found",     "proved", "failure"};
    return names.at(static_cast<std::size_t>(stop));
}

}  // namespace bt
