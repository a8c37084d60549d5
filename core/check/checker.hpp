#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "host/instances.hpp"
#include "host/model.hpp"
#include "search/limits.hpp"

namespace bt::check {

struct Plan {
    Goal goal;
    host::Cpu cpu;
    std::uint64_t seed;
    search::Clock::duration time;  // at most; a tree that is solved whole ends it early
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
