#pragma once

#include <bt/reader.hpp>
#include <optional>
#include <string_view>

#include "instance.hpp"

namespace tsptw {

// What the parameters say about the input.
struct Options {
    std::string_view layout, rounding, decimal_mark;
    bool ignores_demands = false;
};

// The next instance: a matrix and windows, or coordinates, as its first lines show.
std::optional<Instance> read_layout(bt::Reader& reader, const Options& options);

}  // namespace tsptw
