#pragma once

#include <bt/abi.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace bt::host {

enum class Cpu : std::uint8_t {
    baseline = BT_CPU_BASELINE,
    avx2 = BT_CPU_AVX2,
    avx512 = BT_CPU_AVX512,
};

inline constexpr std::array<std::string_view, 3> cpu_names{"baseline", "avx2", "avx512"};
inline std::string_view name_of(Cpu cpu) { return cpu_names.at(static_cast<std::size_t>(cpu)); }

// The highest level that this machine runs.
Cpu machine_cpu();

// The same, capped by BT_CPU.
Cpu allowed_cpu();

}  // namespace bt::host
