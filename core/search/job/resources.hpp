#pragma once

#include <bt/limits.hpp>
#include <bt/selection.hpp>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "system/cores.hpp"
#include "system/memory_budget.hpp"
#include "system/units.hpp"

namespace bt::search {

inline constexpr unsigned most_threads = 4096;

// How finely work is cut.
struct Pacing {
    std::uint64_t longest_slice = 1 << 16;  // steps between looks at limits and idle threads
    Clock::duration alone_for = std::chrono::microseconds(500);  // before a second thread starts
    std::size_t nodes_worth_a_thread = 128;                      // in a layer
    bool lanes = true;
    std::uint64_t short_turn = 5000;  // nodes, of searches that take turns; about a millisecond
};

// What the jobs of a run share.
struct Resources {
    system::Cores& cores;
    system::MemoryBudget& memory;
    Limits limits;
    Pacing pacing;
    std::uint64_t seed = 1;
    std::optional<Keep> keep{};
    std::optional<Decimal> cutoff{};
    std::span<const StartingPoint> starts{};  // of the one instance
    std::uint64_t rank = 0;                   // in a cluster
    bool may_resume = false;                  // a later run may go on from a snapshot
};

}  // namespace bt::search
