// The objective in the model's own scale and direction, with its doubles read as decimals.
#pragma once

#include "variables.hpp"

namespace cp_model {

void set_objective(const proto::Objective& objective, const Variables& variables,
                   bt::cp::Model& model);
void set_objective(const proto::FloatObjective& objective, const Variables& variables,
                   bt::cp::Model& model);

}  // namespace cp_model
