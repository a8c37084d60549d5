// Model.save, btsolve.load, and what pickle calls.
#pragma once

#include "python/native/constraints/constraint_model.hpp"

namespace bt::python {

void add_saving(py::module_& module, py::class_<ConstraintModel, SharedModel>& model);

}  // namespace bt::python
