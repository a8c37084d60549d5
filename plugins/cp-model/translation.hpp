#pragma once

#include "variables.hpp"

namespace cp_model {

// States the whole of the file in the model, and returns its variables in their order.
Ints translate(const ModelFile& file, bt::cp::Model& model);

}  // namespace cp_model
