// Each job is a sequence of operations. Each operation needs one machine, for a known time.
#pragma once

#include <bt/constraints.hpp>
#include <vector>

#include "instance.hpp"

namespace jobshop {

// Returns the start of each operation.
inline bt::cp::Ints add_schedule(bt::cp::Model& model, const Instance& shop) {
    using namespace bt::cp;
    Value horizon = 0;
    for (const Operation& operation : shop.operations) horizon += operation.duration;

    Ints starts, job_ends;
    std::vector<Ints> machine_starts(shop.machines), machine_durations(shop.machines);
    for (std::size_t job = 0; job < shop.jobs; ++job) {
        Sum ready = 0;
        for (std::size_t step = 0; step < shop.machines; ++step) {
            const auto [machine, duration] = shop.operations[starts.size()];
            const Int start = model.hidden(0, horizon - duration, Model::Role::decision);
            model.add(ready <= start, "the order of a job");
            ready = Sum(start) + duration;
            starts.push_back(start);
            machine_starts[machine].push_back(start);
            machine_durations[machine].emplace_back(duration);
        }
        job_ends.push_back(model.value_of(ready));
    }
    for (std::size_t machine = 0; machine < shop.machines; ++machine)
        model.add(disjunctive(machine_starts[machine], machine_durations[machine]), "a machine");

    model.minimize(model.maximum(job_ends));
    model.branch(starts, Pick::smallest_min, Try::min);
    model.show("starts", starts, {shop.jobs, shop.machines}, false);
    return starts;
}

}  // namespace jobshop
