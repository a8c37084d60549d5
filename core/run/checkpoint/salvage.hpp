// What can be used of a record that another build of the plugin wrote.
#pragma once

#include <cstdint>

#include "host/model/model.hpp"
#include "run/checkpoint/record.hpp"

namespace bt::run {

// From the least to the most.
enum class Trust : std::uint8_t {
    solutions,  // those that still hold, with their values
    results,    // and what a finished search concluded
    work,       // and open work, counts and bounds
};

// Leaves in the record only what is trusted, so that the rest is searched again. A path to a
// solution of a model made of constraints becomes an assignment. False if something was dropped.
bool salvage(Record& record, Trust trust, const host::Model& model);

// The model enters the stage of the snapshot. If the proofs of the earlier stages cannot be
// trusted, it is false, and the snapshot's solution is left as one of the first stage.
bool return_to_stage(search::Snapshot& snapshot, Trust trust, host::Model& model);

}  // namespace bt::run
