// Shares work among arms by what each has lately earned for it.
#pragma once

#include <bt/random.hpp>
#include <cstddef>
#include <vector>

namespace bt::search {

class Bandit {
public:
    // It draws `batch` arms at a time, and `memory` batches make up what "lately" means. The share
    // `exploring` of the work is spread over all arms alike.
    Bandit(std::size_t batch, double memory, double exploring)
        : batch_(batch), decay_(1 - 1 / memory), exploring_(exploring) {}

    // Arms are numbered from 0 as they are added.
    void add_arm(double likely_work, double likely_reward = 0) {
        arms_.push_back({likely_reward, likely_work, 1});
    }

    std::size_t pick(Random& random) {
        if (drawn_.empty()) draw(random);
        const std::size_t arm = drawn_.back();
        drawn_.pop_back();
        return arm;
    }

    void report(std::size_t arm, double reward, double work) {
        arms_[arm].reward += reward;
        arms_[arm].work += work;
        ++arms_[arm].pulls;
    }

private:
    struct Arm {
        double reward, work, pulls;
    };

    void draw(Random& random);

    std::size_t batch_;
    double decay_, exploring_;
    std::vector<Arm> arms_;
    std::vector<std::size_t> drawn_;
};

}  // namespace bt::search
