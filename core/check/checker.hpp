#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "host/input/instances.hpp"
#include "host/model/model.hpp"
#include "system/units.hpp"

namespace bt::check {

struct Plan {
    host::ModelRequest model;  // with a CPU level
    std::uint64_t seed;
    Clock::duration time;  // at most; a tree that is solved whole ends it early
};

struct ModelReport {
    const bt_model_type* type;
    Goal goal;
    Coverage coverage;
    std::vector<std::string> faults;  // in words, with their paths
};

// Tests the promises of each model that the plugin picks for this instance, under any goal.
std::vector<ModelReport> check_instance(const host::Instance& instance, const Plan& plan);

}  // namespace bt::check
