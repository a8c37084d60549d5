// The ways in which the collections round the distance between two places.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "instance.hpp"

namespace tsptw {

// More than the error of a double in a distance, and less than anything that a file could mean.
inline constexpr double negligible = 1e-9;

struct Place {
    double x, y;

    double distance_to(Place other) const { return std::hypot(x - other.x, y - other.y); }
};

struct Rounding {
    std::string_view name;
    int places;
    double added;  // before the rest is cut off
    const char* description;
};

// "dumas", or a value of params.rounding.
const Rounding& rounding_named(std::string_view name);

// In units of the rounding's last place.
Matrix distances(const std::vector<Place>& places, const Rounding& rounding);

}  // namespace tsptw
