#pragma once

#include <algorithm>
#include <bit>
#include <bt/constraints/model.hpp>
#include <cmath>
#include <cstdint>

namespace bt::cp {

// 1, 1, 2, 1, 1, 2, 4, ... from run 0.
inline std::uint64_t luby(std::uint64_t run) {
    std::uint64_t place = run + 1;
    while (!std::has_single_bit(place + 1)) place -= std::bit_floor(place) - 1;
    return (place + 1) / 2;
}

// The conflicts that a run may have.
inline std::uint64_t length_of_run(const Restarts& restarts, std::uint64_t run) {
    constexpr double endless = 1e18;
    const auto number = static_cast<double>(run);
    double factor = endless;
    switch (restarts.growth) {
        case Restarts::Growth::none: break;
        case Restarts::Growth::constant: factor = 1; break;
        case Restarts::Growth::linear: factor = number + 1; break;
        case Restarts::Growth::geometric:
            factor = std::pow(std::max(1.0, restarts.base), number);
            break;
        case Restarts::Growth::luby: factor = static_cast<double>(luby(run)); break;
    }
    // Clauses are deleted in time, so runs must grow in the end if the search is to finish.
    const double least = 1 + number / 1000;
    return static_cast<std::uint64_t>(
        std::min(std::max(factor * static_cast<double>(restarts.failures), least), endless));
}

}  // namespace bt::cp
