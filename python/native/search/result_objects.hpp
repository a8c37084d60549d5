// Results as the tuples from which btsolve/_results.py makes its classes.
#pragma once

#include <bt/result.hpp>

#include "check/checker.hpp"
#include "python/native/search/problem.hpp"
#include "solve/library/library_call.hpp"

namespace bt::python {

py::tuple solution_tuple(const Problem& problem, const host::Model& model,
                         const solver::ReplayedSolution& found);
py::tuple improvement_tuple(const Improvement& improvement);

// `solutions` has the result's own, and then those that are kept.
py::tuple result_tuple(const Outcome& outcome, const py::list& solutions);

py::tuple report_tuple(const check::ModelReport& report);

}  // namespace bt::python
