#include "host/cpu.hpp"

#include <algorithm>
#include <bt/fields.hpp>
#include <cstdlib>

#include "host/failure.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace bt::host {

// These are the features that bt/detail/cpu.hpp compiles for.
Cpu machine_cpu() {
#if defined(__x86_64__)
    static const Cpu level = [] {
        unsigned unused = 0;
        unsigned extended = 0;
        __get_cpuid(0x80000001, &unused, &unused, &extended, &unused);
        if ((extended & bit_LZCNT) == 0 || !__builtin_cpu_supports("avx2") ||
            !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
            !__builtin_cpu_supports("popcnt")) {
            return Cpu::baseline;
        }
        const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
        return wide ? Cpu::avx512 : Cpu::avx2;
    }();
    return level;
#else
    return Cpu::baseline;
#endif
}

Cpu allowed_cpu() {
    const char* cap = std::getenv("BT_CPU");
    if (cap == nullptr || *cap == '\0') return machine_cpu();
    const auto* found = std::ranges::find(cpu_names, lower_case(cap));
    if (found == cpu_names.end()) {
        throw UserFailure("BT_CPU is " + quote(cap) + "; use avx512, avx2 or baseline");
    }
    return std::min(machine_cpu(), static_cast<Cpu>(found - cpu_names.begin()));
}

}  // namespace bt::host
