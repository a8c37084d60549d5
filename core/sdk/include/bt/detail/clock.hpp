#pragma once

#include <ctime>

namespace bt::detail {

// Not <chrono>, which is slow to compile.
inline double seconds_now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace bt::detail
