// What Model.interval, Model.routes and btsolve.Routes call.
#pragma once

#include "python/native/constraints/constraint_model.hpp"

namespace bt::python {

void add_scheduling(py::class_<ConstraintModel, SharedModel>& model);

}  // namespace bt::python
