// Taillard's flow shops of 50 jobs on 20 machines (1993).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace taillard {

inline constexpr std::size_t jobs = 50;
inline constexpr std::size_t machines = 20;

using Times = std::array<std::array<std::int32_t, machines>, jobs>;

inline Times times(std::int64_t seed) {
    constexpr std::int64_t modulus = 2147483647;
    Times result{};
    for (std::size_t machine = 0; machine < machines; ++machine) {
        for (auto& job : result) {
            seed = seed * 16807 % modulus;
            job[machine] = static_cast<std::int32_t>(1 + seed * 99 / modulus);
        }
    }
    return result;
}

}  // namespace taillard
