// Keywords as options, checked by the declarations of the config's keys.
#pragma once

#include <bt/options.hpp>
#include <vector>

#include "python/native/objects.hpp"

namespace bt::python {

// Each value is text, as a config would have it. In `options` it sets only what is given.
void set_options(Options& options, Seconds& grace, const py::dict& keywords);

// Of tuples (path, choice ids or words, named values).
std::vector<StartingPoint> starting_points_of(py::handle starts);

}  // namespace bt::python
