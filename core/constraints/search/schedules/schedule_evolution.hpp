// A genetic algorithm on the order of a schedule's units (Hartmann, 1998). Where tasks share
// resources, a small change to the order shifts much of the schedule, so annealing soon stalls.
#pragma once

#include <vector>

#include "constraints/search/schedules/schedule.hpp"

namespace bt::cp {

class ScheduleEvolution {
public:
    explicit ScheduleEvolution(Schedule& schedule) : schedule_(schedule) {}

    // From variations on the schedule as it is. Each round has a larger population than the last.
    void begin_round();
    bool is_round_over() const { return fruitless_steps_ > 20 * size_; }
    // It leaves the new individual in the schedule.
    void step(Random& random);

private:
    struct Individual {
        Schedule::Plan plan;
        std::pair<double, double> rank;  // its violation and its cost
        std::uint64_t hash;              // of its times
    };

    void vary_founder(Random& random);
    void cross(const Schedule::Plan& mother, const Schedule::Plan& father, Random& random);
    void mutate(Random& random);

    Schedule& schedule_;
    Schedule::Plan founder_;
    std::vector<Value> founder_times_;
    std::vector<Individual> population_;  // the best first
    std::size_t size_ = 0, fruitless_steps_ = 0;
};

}  // namespace bt::cp
