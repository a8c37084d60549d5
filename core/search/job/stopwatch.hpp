#pragma once

#include "system/units.hpp"

namespace bt::search {

struct Stopwatch {
    Clock::time_point start;
    Seconds earlier{};  // in the runs before a checkpoint

    Clock::duration elapsed() const { return Clock::now() - start; }
    Seconds total() const { return earlier + elapsed(); }
};

}  // namespace bt::search
