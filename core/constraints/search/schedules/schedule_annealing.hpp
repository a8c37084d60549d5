// Simulated annealing on a schedule's order and modes. It suits any costs and resources.
#pragma once

#include <vector>

#include "constraints/search/local/annealing.hpp"
#include "constraints/search/schedules/schedule.hpp"

namespace bt::cp {

class ScheduleAnnealing {
public:
    explicit ScheduleAnnealing(Schedule& schedule);

    // From the schedule as it is. Each round is longer than the last.
    void begin_round();
    bool is_round_over() const { return annealing_.is_over(); }
    // True if the schedule has changed.
    bool step(Random& random);

private:
    double guiding_cost() const;
    EventId pick_late_event(Random& random) const;
    void change(Random& random);
    bool change_mode(EventId event, Random& random);
    void reorder_block(std::size_t index, Random& random);
    void exchange(Unit unit, Random& random);

    Schedule& schedule_;
    const ScheduleProblem& problem_;
    std::vector<std::vector<std::uint32_t>> modes_by_load_;  // by choice
    Annealing annealing_;
    std::uint64_t steps_ = 0;
    bool is_hot_ = false;
    double cost_ = 0, violation_ = 0;
    double penalty_ = 0;  // for each unit of violation
    std::vector<Schedule::Critical> path_;
};

}  // namespace bt::cp
