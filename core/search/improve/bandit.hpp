// Adaptive operator selection: shares work among kinds of move, or of neighbourhood, by the reward
// that each has lately had for its work.
#pragma once

#include <bt/random.hpp>
#include <cstddef>
#include <vector>

namespace bt::search {

class Bandit {
public:
    // It draws `batch` operators at a time, and `memory` batches make up what "lately" means. The
    // share `exploring` of the work is spread over all operators alike.
    Bandit(std::size_t batch, double memory, double exploring)
        : batch_(batch), decay_(1 - 1 / memory), exploring_(exploring) {}

    // Operators are numbered from 0 as they are added.
    void add_operator(double likely_work, double likely_reward = 0) {
        operators_.push_back({likely_reward, likely_work, 1});
    }

    std::size_t pick(Random& random) {
        if (drawn_.empty()) draw(random);
        const std::size_t picked = drawn_.back();
        drawn_.pop_back();
        return picked;
    }

    void report(std::size_t picked, double reward, double work) {
        operators_[picked].reward += reward;
        operators_[picked].work += work;
        ++operators_[picked].uses;
    }

private:
    struct Totals {
        double reward, work, uses;
    };

    void draw(Random& random);

    std::size_t batch_;
    double decay_, exploring_;
    std::vector<Totals> operators_;
    std::vector<std::size_t> drawn_;
};

}  // namespace bt::search
