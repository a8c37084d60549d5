#include "crosses.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace nqueens {
namespace {

using Queens = std::vector<Square>;

bool attack(Square a, Square b) {
    const int down = std::abs(a.row - b.row);
    const int across = std::abs(a.column - b.column);
    return down == 0 || across == 0 || down == across;
}

// Every way to go on from each of `partial` with a queen on one more row or column.
std::vector<Queens> with_line(const std::vector<Queens>& partial, int line, bool is_row, int size) {
    std::vector<Queens> result;
    for (const Queens& queens : partial) {
        if (std::ranges::any_of(queens,
                                [&](Square q) { return (is_row ? q.row : q.column) == line; })) {
            result.push_back(queens);
            continue;
        }
        for (int along = 0; along < size; ++along) {
            const Square next = is_row ? Square{line, along} : Square{along, line};
            if (std::ranges::any_of(queens, [&](Square q) { return attack(q, next); })) continue;
            result.push_back(queens);
            result.back().push_back(next);
        }
    }
    return result;
}

// The different images of a cross, or none unless it is the least of them.
std::vector<Queens> images_if_least(Queens queens, int size) {
    std::ranges::sort(queens);
    std::vector<Queens> images{queens};
    for (int turn = 1; turn < 8; ++turn) {
        for (Square& q : queens) q = {q.column, turn == 4 ? q.row : size - 1 - q.row};
        std::ranges::sort(queens);
        if (queens < images.front()) return {};
        if (std::ranges::find(images, queens) == images.end()) images.push_back(queens);
    }
    return images;
}

// The product of the numbers of safe squares in the first open rows.
double looseness(const Queens& queens, int size) {
    double product = 1;
    for (int row = 0, open_rows = 0; row < size && 2 * open_rows < size; ++row) {
        if (std::ranges::any_of(queens, [&](Square q) { return q.row == row; })) continue;
        std::uint64_t safe = (std::uint64_t{1} << size) - 1;
        for (const Square q : queens) {
            const std::uint64_t column = std::uint64_t{1} << q.column;
            const int distance = std::abs(q.row - row);
            safe &= ~(column | column << distance | column >> distance);
        }
        product *= std::popcount(safe);
        ++open_rows;
    }
    return product;
}

}  // namespace

std::vector<Cross> distinct_crosses(int size) {
    std::vector<Queens> all{{}};
    for (const bool is_row : {true, false}) {
        for (const int line : {size / 2 - 1, size - size / 2})
            all = with_line(all, line, is_row, size);
    }
    std::vector<Cross> crosses;
    for (Queens& queens : all) {
        const std::vector<Queens> images = images_if_least(std::move(queens), size);
        if (images.empty()) continue;
        const auto by_looseness = [&](const Queens& image) { return looseness(image, size); };
        crosses.push_back({*std::ranges::min_element(images, {}, by_looseness), images.size()});
    }
    return crosses;
}

}  // namespace nqueens
