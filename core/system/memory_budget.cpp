#include "system/memory_budget.hpp"

#include <malloc.h>

#include <algorithm>

namespace bt::system {
namespace {

constexpr auto measure_every = std::chrono::milliseconds(2);

// A budget below what an idle process holds leaves no room for tables, but a plain dive still runs.
constexpr Bytes room_for_a_dive = Bytes{16} << 20;

}  // namespace

MemoryBudget::MemoryBudget(Bytes limit, Covers covers)
    : limit_(limit),
      covers_(covers),
      at_start_(in_use()),
      untracked_(at_start_),
      next_measure_(Clock::now() + measure_every) {}

void MemoryBudget::reclaim() {
    if (covers_ == Covers::process) malloc_trim(0);
    next_measure_ = Clock::time_point{};
    holds(Clock::now());
}

bool MemoryBudget::try_take(Bytes bytes) {
    Bytes taken = taken_;
    do {
        if (taken + bytes + untracked_ > limit_) return false;
    } while (!taken_.compare_exchange_weak(taken, taken + bytes));
    return true;
}

bool MemoryBudget::holds(Clock::time_point now) {
    Clock::time_point due = next_measure_;
    if ((now >= due || !holds_) &&
        next_measure_.compare_exchange_strong(due, now + measure_every)) {
        const Bytes taken_before = taken_;
        const Bytes resident = in_use();
        const Bytes taken = std::max<Bytes>(taken_before, taken_);
        untracked_ = std::max(at_start_, resident - std::min(resident, taken));
        holds_ = resident <= std::max(limit_ + limit_ / 16, at_start_ + room_for_a_dive);
    }
    return holds_;
}

}  // namespace bt::system
