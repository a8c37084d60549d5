#include "crosses.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bt/stop.hpp>
#include <cstdlib>

namespace nqueens {
namespace {

// Where the queen stands along each line: the upper row, the lower, the left column, the right.
using Places = std::array<int, 4>;

Square square_on(std::size_t line, int along, int size) {
    const int across = line % 2 == 0 ? size / 2 - 1 : size - size / 2;
    return line < 2 ? Square{across, along} : Square{along, across};
}

bt::List<Square, 4> queens_of(const Places& places, int size) {
    bt::List<Square, 4> queens;
    for (std::size_t line = 0; line < places.size(); ++line)
        queens.push_back(square_on(line, places[line], size));
    return queens;
}

// The columns in which a queen attacks another row.
std::uint64_t attacked(Square queen, int row) {
    const std::uint64_t column = std::uint64_t{1} << queen.column;
    const int distance = std::abs(queen.row - row);
    return column | column << distance | column >> distance;
}

// Where two lines meet, one queen serves both.
bool clash(Square a, Square b) {
    return a != b && (a.row == b.row || (attacked(a, b.row) >> b.column & 1) != 0);
}

template <class Use>
void each_cross(Places& places, std::size_t line, int size, const Use& use) {
    if (line == places.size()) return use();
    if (line == 1) bt::throw_if_stopped();
    // Some image starts with each queen's distance from an edge, so the least has none nearer.
    const int margin = line == 0 ? 0 : places[0];
    for (places[line] = margin; places[line] < size - margin; ++places[line]) {
        const Square queen = square_on(line, places[line], size);
        bool is_safe = true;
        for (std::size_t earlier = 0; earlier < line; ++earlier)
            is_safe &= !clash(square_on(earlier, places[earlier], size), queen);
        if (is_safe) each_cross(places, line + 1, size, use);
    }
}

// The different images of a cross, or none unless it is the least of them. Mirroring and
// transposing in turn goes through all eight.
bt::List<Places, 8> images_if_least(const Places& places, int size) {
    bt::List<Places, 8> images{places};
    Places image = places;
    for (int turn = 1; turn < 8; ++turn) {
        const auto [upper, lower, left, right] = image;
        image = turn % 2 == 0 ? Places{left, right, upper, lower}
                              : Places{size - 1 - upper, size - 1 - lower, right, left};
        if (image < places) return {};
        if (std::ranges::find(images, image) == images.end()) images.push_back(image);
    }
    return images;
}

// The product of the numbers of safe squares in the first open rows.
double looseness(const bt::List<Square, 4>& queens, int size) {
    const std::uint64_t all = (std::uint64_t{1} << size) - 1;
    std::uint64_t open = all;
    for (const Square queen : queens) open &= ~(std::uint64_t{1} << queen.row);
    double product = 1;
    for (int rows = 0; open != 0 && 2 * rows < size; ++rows, open &= open - 1) {
        std::uint64_t safe = all;
        for (const Square queen : queens) safe &= ~attacked(queen, std::countr_zero(open));
        product *= std::popcount(safe);
    }
    return product;
}

}  // namespace

std::vector<Cross> distinct_crosses(int size) {
    std::vector<Cross> crosses;
    Places places{};
    each_cross(places, 0, size, [&] {
        const bt::List<Places, 8> images = images_if_least(places, size);
        if (images.empty()) return;
        bt::List<double, 8> loosenesses;
        for (const Places& image : images)
            loosenesses.push_back(looseness(queens_of(image, size), size));
        const auto tightest = std::ranges::min_element(loosenesses) - loosenesses.begin();
        crosses.push_back({queens_of(images.begin()[tightest], size), images.size()});
    });
    return crosses;
}

}  // namespace nqueens
