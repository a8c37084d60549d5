// Decides which subtrees a dive hands to the lanes. One must be large enough to fill them, yet
// short enough that limits, work sharing and checkpoints can wait for it. Recent subtrees at the
// same depth are the forecast; when it is far out, the attempt is dropped and the dive goes deeper.
#pragma once

#include <algorithm>
#include <bt/detail/kernels/method_timer.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bt::detail {

class LanesPolicy {
public:
    explicit LanesPolicy(bool counting) : counting_(counting) {}

    // Lanes can lose: the compiler may not have vectorised the members, or solutions may be too
    // many.
    bool wants_lanes() const { return timer_.takes_first(); }
    void record(std::uint64_t nodes, double seconds) { timer_.record(nodes, seconds); }

    // The most nodes to spend on an attempt at this depth; 0 for no attempt.
    std::uint64_t allowance(std::size_t depth, std::uint64_t nodes_so_far) const {
        // Ten milliseconds' worth, and only one while the lanes are losing.
        const double in_time = timer_.first_speed() >= timer_.second_speed()
                                   ? timer_.first_speed() * 0.01
                                   : timer_.second_speed() * 0.001;
        const std::uint64_t expected = depth < expected_.size() ? expected_[depth] : 0;
        const std::uint64_t largest =
            in_time == 0 ? largest_wanted
                         : std::min(largest_wanted, static_cast<std::uint64_t>(in_time));
        if (expected > largest) return 0;
        // Unless it counts, an attempt that meets a solution is wasted.
        const std::uint64_t likely_without_solution =
            std::max(nodes_so_far - last_solution_, nodes_so_far / (solutions_ + 1));
        if (!counting_ && expected > likely_without_solution) return 0;
        // Nor may such attempts, one at each depth, hold up the way down to a first solution.
        const std::uint64_t least =
            counting_ ? least_allowance : std::min(least_allowance, 4 * likely_without_solution);
        return std::min(std::max(16 * expected, least), 4 * largest);
    }

    [[gnu::noinline]] void saw(std::size_t depth, std::uint64_t nodes) {
        if (depth >= expected_.size()) expected_.resize(2 * depth + 16);
        expected_[depth] = std::max(nodes, expected_[depth] - expected_[depth] / 4);
    }

    // A long thin tree would fail again one level down.
    void saw_too_high(std::size_t depth, std::size_t height) {
        for (std::size_t below = 0; below < height; ++below) saw(depth + below, largest_wanted + 1);
    }

    void saw_solution(std::uint64_t nodes_so_far) {
        ++solutions_;
        last_solution_ = nodes_so_far;
    }

private:
    static constexpr std::uint64_t largest_wanted = 1 << 20;
    static constexpr std::uint64_t least_allowance = 1 << 15;

    bool counting_;
    MethodTimer timer_;  // with lanes, and without
    std::vector<std::uint64_t> expected_;
    std::uint64_t solutions_ = 0, last_solution_ = 0;
};

}  // namespace bt::detail
