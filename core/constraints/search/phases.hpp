#pragma once

#include "constraints/propagators/network_building.hpp"
#include "constraints/search/branching.hpp"

namespace bt::cp {

// The author's phases, and then others that suit most models, until every variable is fixed.
Branching whole_branching(const Formulation& model, const RootedNetwork& plain);

// The part of that which fixes what is shown and the objective.
Branching shown_branching(const Formulation& model, const Branching& whole);

}  // namespace bt::cp
