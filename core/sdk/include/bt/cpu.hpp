#pragma once

#include <bt/abi.h>

#include <bt/detail/cpu.hpp>
#include <bt/detail/guard.hpp>

namespace bt {
namespace detail {

inline std::uint32_t cpu_level() {
    static const std::uint32_t level = host->cpu();
    return level;
}

}  // namespace detail

// Whether a plugin's own code may use AVX2, BMI2 and POPCNT. `BT_CPU` can forbid them.
inline bool has_avx2() { return detail::cpu_level() >= BT_CPU_AVX2; }

// Runs a function compiled for the best instructions that this machine has. The kernels do so for
// the members; this is for heavy work that is also done outside them, as in a constructor.
template <class Body>
auto with_best_cpu(const Body& body) {
    const std::uint32_t level = detail::cpu_level();
    if (level >= BT_CPU_AVX512) return detail::Avx512::run(body);
    return level == BT_CPU_AVX2 ? detail::Avx2::run(body) : detail::Baseline::run(body);
}

}  // namespace bt
