#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "host/input/instances.hpp"
#include "host/model/model.hpp"
#include "system/units.hpp"

namespace bt::check {

inline constexpr Seconds default_time{8};

struct Plan {
    host::ModelRequest model;  // with a CPU level
    std::uint64_t seed;
    Clock::duration time;  // at most; a tree that is solved whole ends it early
    std::function<void(std::uint64_t)> before_instance{};  // given its number, from 1
};

// What a model may promise, and how often that was put to the test.
struct Promise {
    const char* name;
    bool is_made;
    std::uint64_t tests;
    const char* unit;
    const char* why_untested;
};

struct ModelReport {
    const bt_model_type* type;
    Goal goal;
    Coverage coverage;
    std::vector<std::string> faults;  // in words, with their paths

    std::vector<Promise> promises() const;
};

struct Outcome {
    std::vector<ModelReport> reports;  // one for each model and goal, over all the instances
    std::uint64_t instances = 0;
    bool read_all = false;

    // The first to have a fault ends the check. Null if none has.
    const ModelReport* faulty() const {
        const auto found = std::ranges::find_if(
            reports, [](const ModelReport& report) { return !report.faults.empty(); });
        return found == reports.end() ? nullptr : &*found;
    }
};

// Tests the promises of each model that the plugin picks, under any goal, for as many instances as
// there is time for. `next` reads one, and gives nothing at the end.
Outcome check_instances(const std::function<std::optional<host::Instance>()>& next,
                        const Plan& plan, const std::stop_token& stop = {});

}  // namespace bt::check
