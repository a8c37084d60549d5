#include "crosses.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace nqueens {
namespace {

using Queens = bt::List<Square, 4>;

bool attack(Square a, Square b) {
    const int down = std::abs(a.row - b.row);
    const int across = std::abs(a.column - b.column);
    return down == 0 || across == 0 || down == across;
}

// Every way to go on with a queen on each of these lines: rows for the first two, then columns.
template <class Use>
void each_cross(const Queens& queens, std::size_t lines_done, int size, const Use& use) {
    if (lines_done == 4) return use(queens);
    const bool is_row = lines_done < 2;
    const int line = lines_done % 2 == 0 ? size / 2 - 1 : size - size / 2;
    if (std::ranges::any_of(queens, [&](Square q) { return (is_row ? q.row : q.column) == line; }))
        return each_cross(queens, lines_done + 1, size, use);
    for (int along = 0; along < size; ++along) {
        const Square next = is_row ? Square{line, along} : Square{along, line};
        if (std::ranges::any_of(queens, [&](Square q) { return attack(q, next); })) continue;
        Queens more = queens;
        more.push_back(next);
        each_cross(more, lines_done + 1, size, use);
    }
}

void put_in_order(Queens& queens) {
    for (Square* next = queens.begin(); next != queens.end(); ++next)
        std::iter_swap(next, std::min_element(next, queens.end()));
}

// The different images of a cross, or none unless it is the least of them.
bt::List<Queens, 8> images_if_least(Queens queens, int size) {
    put_in_order(queens);
    bt::List<Queens, 8> images{queens};
    for (int turn = 1; turn < 8; ++turn) {
        for (Square& q : queens) q = {q.column, turn == 4 ? q.row : size - 1 - q.row};
        put_in_order(queens);
        if (std::ranges::lexicographical_compare(queens, images[0])) return {};
        if (std::ranges::none_of(
                images, [&](const Queens& image) { return std::ranges::equal(image, queens); }))
            images.push_back(queens);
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
    std::vector<Cross> crosses;
    each_cross({}, 0, size, [&](const Queens& queens) {
        const bt::List<Queens, 8> images = images_if_least(queens, size);
        if (images.empty()) return;
        bt::List<double, 8> loosenesses;
        for (const Queens& image : images) loosenesses.push_back(looseness(image, size));
        const auto tightest = std::ranges::min_element(loosenesses) - loosenesses.begin();
        crosses.push_back({images.begin()[tightest], images.size()});
    });
    return crosses;
}

}  // namespace nqueens
