#pragma once

#include <optional>
#include <string_view>

namespace tsptw {

// What the parameters say about the input.
struct Options {
    std::string_view layout, rounding;
    std::optional<char> decimal_mark;
    bool ignores_demands = false;
};

}  // namespace tsptw
