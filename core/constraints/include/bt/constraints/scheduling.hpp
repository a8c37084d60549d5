// Constraints on intervals. An absent interval takes no part in any of them.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <vector>

namespace bt::cp {

// A task that takes some time, and may be absent. `Model::interval` makes one.
struct Interval {
    // Of variables that you have. Then add `is_interval` to the model, which ties them together.
    Interval(Int its_start, Int its_size, Int its_end, Bool is_present = true)
        : start(its_start),
          size(its_size),
          end(its_end),
          present(is_present),
          size_if_present(size) {}

    Int start, size, end;
    Bool present;
    Int size_if_present;  // a constant, where only absence changes `size`
};

// By row, and then by column.
using Matrix = std::vector<std::vector<Value>>;

// If it is present, its size is at least 0, and it ends that long after its start.
Constraint is_interval(const Interval& interval);

// If the task is present, exactly one way is, at the same times. If it is absent, so is each way.
Constraint alternative(const Interval& task, const std::vector<Interval>& ways);

// No two tasks overlap. One of size 0 may lie inside another, unless this is `strict`.
Constraint disjunctive(const std::vector<Interval>& tasks, bool strict = false);
// No two tasks overlap, and setups[i][j] pass between task i and the next one, j. A task of size 0
// takes its turn like any other; those at one instant go in the order of the list.
Constraint disjunctive(const std::vector<Interval>& tasks, const Matrix& setups);

// At no time do the running tasks demand more than the capacity.
Constraint cumulative(const std::vector<Interval>& tasks, const Ints& demands, Int capacity);

// No two rectangles overlap. Each lies at x[i] and y[i], and is present if both of those are.
Constraint no_overlap(const std::vector<Interval>& x, const std::vector<Interval>& y);

// A level begins at 0, and each active event changes it at its time. Once all the events of a time
// have happened, it is from `least` to `most`.
struct LevelChange {
    Int time, change;
    Bool is_active = true;
};
Constraint reservoir(const std::vector<LevelChange>& events, Value least, Value most);

}  // namespace bt::cp
