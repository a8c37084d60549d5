// The temperature of simulated annealing. It is steered so that a falling share of the worse moves
// is accepted, so it needs no scale for the cost.
#pragma once

#include <algorithm>
#include <bt/random.hpp>
#include <cmath>
#include <cstdint>

namespace bt::cp {

class Annealing {
public:
    void begin(std::uint64_t steps, double first_share, double last_share) {
        steps_left_ = steps;
        share_ = first_share;
        fall_ = std::pow(last_share / first_share, 1 / static_cast<double>(steps));
        if (first_temperature_ != 0) temperature_ = first_temperature_;
        settled_at_ = steps - steps / 20;
    }
    bool is_over() const { return steps_left_ == 0; }

    // By how much the next move may be worse.
    double next_allowance(Random& random) {
        if (--steps_left_ == settled_at_) first_temperature_ = temperature_;
        share_ *= fall_;
        return -temperature_ * std::log(1 - random.fraction());
    }
    void record(double worsening, bool is_accepted) {
        constexpr double least_rate = 0.05;
        if (worsening <= 0) return;
        if (temperature_ == 0) temperature_ = worsening / 20;
        temperature_ *= 1 + rate_ * (share_ - (is_accepted ? 1 : 0));
        if (is_accepted) rate_ = std::max(least_rate, 0.9 * rate_);
    }
    double temperature() const { return temperature_; }

private:
    std::uint64_t steps_left_ = 0, settled_at_ = 0;
    double share_ = 0, fall_ = 1;
    double temperature_ = 0, first_temperature_ = 0;
    double rate_ = 0.5;  // of the steering, which is rough at first
};

}  // namespace bt::cp
