#pragma once

#include "python/native/objects.hpp"

namespace bt::python {

void add_errors(py::module_& module);

// A keyword that is unknown, or that has no meaning here.
[[noreturn]] void refuse_keyword(std::string_view message);

// Sets Python's error from the exception that is being handled.
void set_python_error() noexcept;

}  // namespace bt::python
