// Makes Python's expressions of the variables that a model has named.
#pragma once

#include <string>

#include "python/native/constraints/constraint_model.hpp"

namespace bt::python {

py::object variable_object(ConstraintModel& self, cp::Int variable, std::string name,
                           bool is_boolean = false);
// They are called name[0], name[1] and so on.
py::list variable_objects(ConstraintModel& self, const cp::Ints& variables, const std::string& name,
                          bool are_booleans = false);

// The fields of a btsolve.Interval, and of a btsolve.Routes.
py::tuple interval_fields(ConstraintModel& self, const std::string& name,
                          const cp::Interval& interval);
py::tuple fleet_fields(ConstraintModel& self, const cp::Fleet& fleet);

void add_names(py::class_<ConstraintModel, SharedModel>& model);

}  // namespace bt::python
