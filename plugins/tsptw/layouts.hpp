#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "instance.hpp"
#include "options.hpp"

namespace tsptw {

// The next instance: a matrix and windows, or coordinates, as its first lines show.
std::optional<Instance> read_layout(bt::Reader& reader, const Options& options);

}  // namespace tsptw
