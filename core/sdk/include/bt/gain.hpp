// Arithmetic on gains: values turned so that more is better. The least int64 means "no solution",
// so an objective has the same range in both senses.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace bt {

using Gain = std::int64_t;
inline constexpr Gain no_gain = BT_NO_GAIN;
inline constexpr Gain unlimited = BT_UNLIMITED;

namespace gains {

[[noreturn, gnu::cold, gnu::noinline]] inline void objective_overflows() {
    throw std::overflow_error("the objective overflows 64 bits; scale the values down");
}

// The gain after a choice of this value.
inline Gain add_value(Gain gain, std::int64_t value, bool minimize) {
    Gain sum = 0;
    const bool overflow = minimize ? __builtin_sub_overflow(gain, value, &sum)
                                   : __builtin_add_overflow(gain, value, &sum);
    if (overflow) [[unlikely]]
        objective_overflows();
    if (sum == no_gain) [[unlikely]]
        objective_overflows();
    return sum;
}

// The gain plus a bound or a guide. It saturates, but never to "no solution", and the most hopeful
// estimate there is stands for "unknown".
inline Gain add_estimate(Gain gain, std::int64_t estimate, bool minimize) {
    if (estimate == (minimize ? INT64_MIN : INT64_MAX)) [[unlikely]]
        return unlimited;
    Gain sum = 0;
    const bool overflow = minimize ? __builtin_sub_overflow(gain, estimate, &sum)
                                   : __builtin_add_overflow(gain, estimate, &sum);
    if (overflow) [[unlikely]]
        return (estimate > 0) != minimize ? unlimited : -unlimited;
    return std::max(sum, -unlimited);
}

// What the rest of a path must beat, in the model's own sense.
inline std::int64_t value_to_beat(Gain best, Gain gain, bool minimize) {
    Gain rest = no_gain;
    if (best != no_gain && __builtin_sub_overflow(best, gain, &rest)) {
        rest = gain < 0 ? unlimited : no_gain;
    }
    if (!minimize) return rest;
    return rest == no_gain ? unlimited : -rest;
}

// Ceilings at or below this are cut. A saturated ceiling is not, for it may hide an overflow.
inline Gain cut_level(Gain best) { return std::min(best, unlimited - 1); }

// What the threads of a search share.
inline Gain best_of(const bt_shared& shared) {
    return __atomic_load_n(&shared.best, __ATOMIC_RELAXED);
}

inline std::uint32_t attention_of(const bt_shared& shared) {
    return __atomic_load_n(&shared.attention, __ATOMIC_RELAXED);
}

}  // namespace gains
}  // namespace bt
