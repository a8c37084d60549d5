#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace bt {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Bytes = std::size_t;

// Users may ask for any length of time, and the clock holds only some three hundred years.
inline Clock::duration on_the_clock(Seconds time) {
    return std::chrono::round<Clock::duration>(std::min(time, Seconds(1e9)));
}

}  // namespace bt
