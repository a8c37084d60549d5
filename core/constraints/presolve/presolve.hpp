// Presolve: a model goes in, and a simpler one with the same solutions comes out.
#pragma once

#include "constraints/presolve/presolved_model.hpp"

namespace bt::cp {

// The rules, one in each file. A rule must keep every solution, since a run may count them.
void merge_aliases(PresolvedModel& model);

// Applies each rule once, in this order. The domains are finite.
inline PresolvedModel presolve(Formulation stated) {
    PresolvedModel model(std::move(stated));
    for (const auto rule : {merge_aliases}) rule(model);
    return model;
}

}  // namespace bt::cp
