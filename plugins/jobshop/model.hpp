// Each job is a sequence of operations. Each operation needs one machine, for a known time. In a
// flexible shop there may be several machines to choose from, each with its own time.
#pragma once

#include <bt/constraints.hpp>
#include <vector>

#include "instance.hpp"

namespace jobshop {

struct Task {
    bt::cp::Interval time;
    bt::cp::Int machine;  // as the file numbers them
};
using Schedule = std::vector<std::vector<Task>>;  // by job, and then by operation

Schedule add_schedule(bt::cp::Model& model, const Instance& shop);

}  // namespace jobshop
