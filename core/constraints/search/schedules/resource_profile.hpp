// The load of a resource over time, as a step function.
#pragma once

#include <algorithm>
#include <vector>

#include "constraints/model/literal.hpp"

namespace bt::cp {

class ResourceProfile {
public:
    void clear() { steps_.assign({{INT64_MIN, 0}, {INT64_MAX, 0}}); }

    // The first time, from this one on, at which the load stays at most `most` for this long.
    Value first_fit(Value time, Value size, Value most, std::uint64_t& work) const {
        const Step* const first = &steps_[step_at(time)];
        const Step* step = first;
        for (; step->time < time + size; ++step) time = step->load > most ? step[1].time : time;
        work += 4 + static_cast<std::uint64_t>(step - first) / 2;
        return time;
    }

    void add(Value time, Value size, Value demand) {
        std::size_t step = split(step_at(time), time);
        for (; steps_[step].time < time + size; ++step) {
            if (steps_[step + 1].time > time + size) split(step, time + size);
            steps_[step].load += demand;
        }
    }

private:
    struct Step {
        Value time, load;
    };

    // A binary search with no branch to guess.
    std::size_t step_at(Value time) const {
        std::size_t first = 0;
        for (std::size_t count = steps_.size(); count > 1; count -= count / 2)
            first += steps_[first + count / 2].time <= time ? count / 2 : 0;
        return first;
    }
    std::size_t split(std::size_t step, Value time) {
        if (steps_[step].time == time) return step;
        steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(step) + 1,
                      {time, steps_[step].load});
        return step + 1;
    }

    std::vector<Step> steps_;
};

}  // namespace bt::cp
