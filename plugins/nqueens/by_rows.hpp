#pragma once

#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>

#include "crosses.hpp"

namespace nqueens {

// One queen a row, from the top. Bit i of a word is column i of the next row.
class ByRows {
public:
    static constexpr int max_size = 32;
    static constexpr const char* model_name = "by-rows";
    static constexpr unsigned model_version = 1;

    struct State {
        std::uint32_t columns, rightward, leftward;  // the columns and diagonals under attack
    };
    using Choice = std::uint32_t;

    explicit ByRows(int size) : board_(~std::uint32_t{0} >> (32 - size)) {}

    static State root() { return {}; }
    auto choices(const State& s) const { return bt::each_bit(board_ & ~s.columns); }
    static bool promising(const State& s, Choice queen) {
        return (queen & (s.rightward | s.leftward)) == 0;
    }
    void apply(State& s, Choice queen) const {
        s = {s.columns | queen, (s.rightward | queen) << 1, (s.leftward | queen) >> 1};
    }
    bool complete(const State& s) const { return s.columns == board_; }

    static Square square(std::size_t step, Choice queen) {
        return {static_cast<int>(step), std::countr_zero(queen)};
    }
    static std::string print_choice(const State& s, Choice queen) {
        return square_text({std::popcount(s.columns), std::countr_zero(queen)});
    }

private:
    std::uint32_t board_;
};

}  // namespace nqueens
