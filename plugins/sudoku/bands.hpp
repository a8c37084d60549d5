// The candidates of a 9 x 9 grid as bits, and what follows from them.
//
// A word holds one digit's places in a band of three rows, with a spare bit above each row, so that
// one addition tests all three. A vector holds the three bands of two digits.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// No vector is passed between code for different CPU levels.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace sudoku {

using Words = std::uint32_t __attribute__((vector_size(32)));
using Board =
    std::uint32_t __attribute__((vector_size(16)));  // the three bands of one set of cells

inline constexpr std::uint32_t row_starts = 1 | 1 << 10 | 1 << 20;
inline constexpr std::uint32_t whole_band = 0x1ff * row_starts;

// A cell's band times 32, plus its bit.
constexpr std::size_t place_of(std::size_t cell) {
    return cell / 27 * 32 + cell % 27 / 9 * 10 + cell % 9;
}

enum class Outcome : std::uint8_t { open, solved, dead };

class Bands {
public:
    // Digits count from 0 here.
    Board board(std::size_t digit) const { return boards_[digit]; }
    void set(const std::array<Board, 10>& boards) { boards_ = boards; }

    // Leaves the digit as the only one in the cell.
    void choose(std::size_t place, std::size_t digit) {
        const auto band = static_cast<std::uint32_t>(place / 32);
        const Words cell = is_zero(Words{0, 1, 2, 3, 0, 1, 2, 3} ^ band) & (1U << place % 32);
        Words digits{0, 0, 0, 0, 1, 1, 1, 1};
        for (std::size_t index = 0; index < 5; ++index) {
            store(index,
                  load(index) & (~cell | is_zero(digits ^ static_cast<std::uint32_t>(digit))));
            digits += 2;
        }
    }

    // Applies locked candidates, and naked and hidden singles, until they place no more digits.
    Outcome propagate() {
        constexpr Words cells{whole_band, whole_band, whole_band, 0,
                              whole_band, whole_band, whole_band, 0};
        std::array<Words, 5> pairs{load(0), load(1), load(2), load(3), load(4)};
        Outcome outcome = Outcome::open;
        for (Words taken_before{};;) {
            const Tally before = tally(pairs);
            const Words naked = before.once & ~before.twice;
            std::array<Words, 5> alone;
            Words taken{};
            Words lost{};
#pragma GCC unroll 5
            for (std::size_t index = 0; index < pairs.size(); ++index) {
                Words x = pairs[index];
                x &= naked | ~rows_with_any(x & naked);
                x = within_stacks(within_bands(x));
                alone[index] = x & ~rows_with_any(x & (x - row_starts));
                taken |= alone[index];
                lost |= is_zero(x) & (index == 4 ? Words{1, 1, 1, 0, 0, 0, 0, 0} : cells);
                pairs[index] = x;
            }
            taken |= other_half(taken);
            for (std::size_t index = 0; index < pairs.size(); ++index)
                pairs[index] &= ~taken | alone[index];
            // Two digits that are each alone in their row take one cell, or one digit takes two.
            if (any(lost | (cells & ~before.once) | (taken_before & before.twice) |
                    (naked & ~taken)))
                return Outcome::dead;
            if (!any(before.twice)) {
                outcome = Outcome::solved;
                break;
            }
            if (!any(taken ^ taken_before)) {
                const Tally after = tally(pairs);
                if (!any(after.twice ^ before.twice) && !any(cells & ~after.once)) break;
            }
            taken_before = taken;
        }
#pragma GCC unroll 5
        for (std::size_t index = 0; index < pairs.size(); ++index) store(index, pairs[index]);
        return outcome;
    }

    // The cells that have at least two candidates, and those that have at least three.
    std::array<Board, 2> crowded() const {
        Board once{};
        Board twice{};
        Board thrice{};
        for (std::size_t digit = 0; digit < 9; ++digit) {
            thrice |= twice & board(digit);
            twice |= once & board(digit);
            once |= board(digit);
        }
        return {twice, thrice};
    }

private:
    struct Tally {
        Words once, twice;
    };

    Words load(std::size_t pair) const {
        Words x;
        std::memcpy(&x, &boards_[2 * pair], sizeof x);
        return x;
    }
    void store(std::size_t pair, const Words& x) { std::memcpy(&boards_[2 * pair], &x, sizeof x); }

    static Words is_zero(const Words& x) { return std::bit_cast<Words>(x == 0); }
    static Words other_half(const Words& x) {
        return __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3);
    }
    static Words next_band(const Words& x) {
        return __builtin_shufflevector(x, x, 1, 2, 0, 3, 5, 6, 4, 7);
    }
    static Words next_row(const Words& x) { return x >> 10 | x << 20; }

    static bool any(const Words& x) {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(
            __builtin_shufflevector(x, x, 0, 1, 2, 3) | __builtin_shufflevector(x, x, 4, 5, 6, 7));
        return (halves[0] | halves[1]) != 0;
    }

    static Words rows_with_any(const Words& x) {
        const Words spare = (x + whole_band) & (row_starts << 9);
        return spare - (spare >> 9);
    }

    static Tally tally(const std::array<Words, 5>& pairs) {
        Tally sum{};
        for (const Words& pair : pairs) sum = {sum.once | pair, sum.twice | (sum.once & pair)};
        return {sum.once | other_half(sum.once),
                sum.twice | other_half(sum.twice) | (sum.once & other_half(sum.once))};
    }

    // A digit's three rows of a band go to three different boxes. So it may stand where a row meets
    // a box only if the other two rows can take the other two boxes.
    static Words within_bands(const Words& x) {
        const Words here = (x | x >> 1 | x >> 2) & (0b1001001 * row_starts);
        const Words next = here >> 3 | here << 6;
        const Words last = here >> 6 | here << 3;
        const Words kept = here & next_row((next & next_row(last)) | (last & next_row(next)));
        return x & ((kept << 3) - kept);
    }

    // The same for the three columns of a stack, and its three bands.
    static Words within_stacks(const Words& x) {
        const Words here = x | x >> 10 | x >> 20;
        const Words next = (here >> 1 & 0b011011011) | (here << 2 & 0b100100100);
        const Words last = (here >> 2 & 0b001001001) | (here << 1 & 0b110110110);
        const Words kept = next_band((next & next_band(last)) | (last & next_band(next)));
        return x & (kept | kept << 10 | kept << 20);
    }

    // Not as `Words`, whose alignment would put each state on the slow path of the allocator.
    std::array<Board, 10> boards_;
};

}  // namespace sudoku
