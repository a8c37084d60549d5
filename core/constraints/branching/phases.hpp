#pragma once

#include "constraints/branching/branching.hpp"
#include "constraints/model/compiled_model.hpp"

namespace bt::cp {

// The author's phases, and then others that suit most models, until every variable is fixed.
Branching whole_branching(const CompiledModel& model);

// The part of that which fixes the outputs and the objective.
Branching output_branching(const CompiledModel& model, const Branching& whole);

}  // namespace bt::cp
