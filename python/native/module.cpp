// btsolve._native. btsolve/_native.pyi says what it holds.
#include "python/native/constraints/bindings.hpp"
#include "python/native/errors.hpp"
#include "python/native/search/search.hpp"

PYBIND11_MODULE(_native, module) {
    bt::python::add_errors(module);
    bt::python::add_constraints(module);
    bt::python::add_search(module);
    module.attr("version") = BT_VERSION;
    module.attr("prefix") = BT_PREFIX_FROM_PACKAGE;
}
