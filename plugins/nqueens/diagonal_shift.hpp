#pragma once

#include <cstdint>

namespace nqueens {

// Moves a row's squares along their diagonals, down a number of rows that is at least 1.
template <class Word>
class DiagonalShift {
public:
    explicit DiagonalShift(int rows) : rows_(static_cast<Word>(rows)) {}

    Word right(Word squares) const { return squares << rows_; }
    Word left(Word squares) const { return squares >> rows_; }

private:
    Word rows_;
};

// A compiler widens 16-bit lanes to shift them by a variable, but multiplies them as they are.
template <>
class DiagonalShift<std::uint16_t> {
    using Word = std::uint16_t;

public:
    explicit DiagonalShift(int rows)
        : up_(static_cast<Word>(1 << rows)), down_(static_cast<Word>(0x10000 >> rows)) {}

    Word right(Word squares) const { return static_cast<Word>(std::uint32_t{squares} * up_); }
    Word left(Word squares) const {
        return static_cast<Word>(std::uint32_t{squares} * down_ >> 16);
    }

private:
    Word up_, down_;
};

}  // namespace nqueens
