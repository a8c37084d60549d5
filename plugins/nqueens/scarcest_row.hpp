#pragma once

#include <algorithm>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "crosses.hpp"

namespace nqueens {

// For a first solution on a large board. The next queen goes on the row with the fewest free
// squares, and both rows and columns are taken from the middle out.
class ScarcestRow {
public:
    static constexpr const char* model_name = "scarcest-row";
    static constexpr unsigned model_version = 1;

    struct Row {
        int index;
        int free;  // squares
    };
    struct State {
        std::vector<Row> open;                               // from the middle out
        std::vector<std::uint8_t> columns, rising, falling;  // 1 where there is no queen
    };
    using Choice = Square;

    explicit ScarcestRow(int size) : size_(size), middle_out_(static_cast<std::size_t>(size)) {
        for (int line = 0; line < size; ++line) middle_out_[rank_of(line)] = line;
    }

    State root() const {
        const std::size_t size = middle_out_.size();
        State s{{},
                std::vector<std::uint8_t>(size, 1),
                std::vector<std::uint8_t>(2 * size, 1),
                std::vector<std::uint8_t>(2 * size, 1)};
        for (const int row : middle_out_) s.open.push_back({row, size_});
        return s;
    }

    static std::size_t bt_heap_bytes(const State& s) {
        return s.open.capacity() * sizeof(Row) + s.columns.capacity() + s.rising.capacity() +
               s.falling.capacity();
    }

    std::vector<Choice> choices(const State& s) const {
        const Row row = std::ranges::min(s.open, {}, &Row::free);
        std::vector<Choice> squares;
        squares.reserve(static_cast<std::size_t>(row.free));
        for (auto column = middle_out_.begin(); std::ssize(squares) < row.free; ++column) {
            if (is_free(s, row.index, *column) != 0) squares.push_back({row.index, *column});
        }
        return squares;
    }

    static bool promising(const State& /*s*/, Choice /*queen*/) { return true; }

    void apply(State& s, Choice queen) const {
        s.open.erase(place_among_open(s, queen.row));
        for (Row& row : s.open) row.free -= attacked(s, queen, row.index);
        mark(s, queen, 0);
    }

    void undo(State& s, Choice queen) const {
        mark(s, queen, 1);
        for (Row& row : s.open) row.free += attacked(s, queen, row.index);
        Row own{queen.row, 0};
        for (int column = 0; column < size_; ++column) own.free += is_free(s, queen.row, column);
        s.open.insert(place_among_open(s, queen.row), own);
    }

    static bool complete(const State& s) { return s.open.empty(); }

    static Square square(std::size_t /*step*/, Choice queen) { return queen; }
    static std::string print_choice(const State& /*s*/, Choice queen) { return square_text(queen); }

private:
    std::size_t rank_of(int line) const {
        const int from_middle = line - size_ / 2;
        return static_cast<std::size_t>(from_middle >= 0 ? 2 * from_middle : -2 * from_middle - 1);
    }

    std::vector<Row>::iterator place_among_open(State& s, int row) const {
        return std::ranges::lower_bound(s.open, rank_of(row), {},
                                        [&](const Row& open) { return rank_of(open.index); });
    }

    int is_free(const State& s, int row, int column) const {
        return s.columns.data()[column] & s.rising.data()[row + column] &
               s.falling.data()[size_ + column - row];
    }

    void mark(State& s, Square queen, std::uint8_t free) const {
        s.columns.data()[queen.column] = s.rising.data()[queen.row + queen.column] =
            s.falling.data()[size_ + queen.column - queen.row] = free;
    }

    // The free squares of another row that a queen would attack.
    int attacked(const State& s, Square queen, int row) const {
        const int distance = std::abs(row - queen.row);
        return is_free(s, row, queen.column) +
               (queen.column >= distance ? is_free(s, row, queen.column - distance) : 0) +
               (queen.column + distance < size_ ? is_free(s, row, queen.column + distance) : 0);
    }

    int size_;
    std::vector<int> middle_out_;
};

}  // namespace nqueens
