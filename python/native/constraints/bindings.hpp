#pragma once

#include "python/native/objects.hpp"

namespace bt::python {

void add_constraints(py::module_& module);

}  // namespace bt::python
