#include "distances.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>

namespace tsptw {

const Rounding& rounding_named(std::string_view name) {
    static constexpr std::array roundings{
        Rounding{"dumas", 0, negligible,
                 "rounded down to whole numbers, and shortened where a way through a third node is "
                 "then shorter, as in Dumas's instances"},
        Rounding{"down", 0, negligible, "rounded down to whole numbers"},
        Rounding{"nearest", 0, 0.5, "rounded to the nearest whole number"},
        Rounding{"tenths", 1, negligible, "rounded down to one decimal place"},
        Rounding{"none", 4, 0.5, "rounded to four decimal places"}};
    return *std::ranges::find(roundings, name, &Rounding::name);
}

Matrix distances(const std::vector<Place>& places, const Rounding& rounding) {
    const std::size_t size = places.size();
    const double unit = std::pow(10.0, rounding.places);
    Matrix matrix(size);
    for (std::size_t from = 0; from < size; ++from) {
        for (const Place to : places)
            matrix[from].push_back(
                static_cast<Time>(places[from].distance_to(to) * unit + rounding.added));
    }
    // One pass in this order gives the published matrices; shortest paths would not.
    for (std::size_t from = 0; from < size && rounding.name == "dumas"; ++from) {
        bt::throw_if_stopped();
        for (std::size_t to = 0; to < size; ++to) {
            for (std::size_t via = 0; via < size; ++via)
                matrix[from][to] = std::min(matrix[from][to], matrix[from][via] + matrix[via][to]);
        }
    }
    return matrix;
}

}  // namespace tsptw
