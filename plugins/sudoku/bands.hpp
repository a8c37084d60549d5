// The candidates of a 9 x 9 grid as bits, and what follows from them.
//
// A word holds one digit's places in a band of three rows, with a spare bit above each row, so that
// one addition tests all three. A state keeps each digit's three bands together. Propagation turns
// that round, and so needs only four vectors: each band for eight digits, and the ninth digit.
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
using Pairs = std::uint64_t __attribute__((vector_size(32)));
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
        Four x = transposed({load(0), load(1), load(2), load(3)});
        x[3] = load(4);
        Outcome outcome = Outcome::open;
        Tally before = tally(x);
        for (Words taken_before{};;) {
            // A cell has no digit left, or two that are each alone in their row.
            if (any((cells & ~before.once) | (taken_before & before.twice))) return Outcome::dead;
            const Words naked = before.once & ~before.twice;
            const Four naked_in = for_each_band(naked);
#pragma GCC unroll 4
            for (std::size_t at = 0; at < 4; ++at)
                x[at] = within_bands(x[at] & (naked_in[at] | ~rows_with_any(x[at] & naked_in[at])));
            keep_within_stacks(x);

            Four alone;
#pragma GCC unroll 4
            for (std::size_t at = 0; at < 4; ++at)
                alone[at] = x[at] & ~rows_with_any(x[at] & (x[at] - row_starts));
            const Words taken = tally(alone).once;
            // A digit has no place in a band, or takes two cells of a row.
            const Words lost = is_zero(x[0]) | is_zero(x[1]) | is_zero(x[2]) |
                               (is_zero(x[3]) & Words{1, 1, 1, 0, 0, 0, 0, 0});
            if (any(lost | (naked & ~taken))) return Outcome::dead;
            const Four taken_in = for_each_band(taken);
#pragma GCC unroll 4
            for (std::size_t at = 0; at < 4; ++at) x[at] &= ~taken_in[at] | alone[at];
            if (!any(before.twice)) {
                outcome = Outcome::solved;
                break;
            }
            const Tally after = tally(x);
            if (!any((taken ^ taken_before) | (after.twice ^ before.twice) | (cells & ~after.once)))
                break;
            before = after;
            taken_before = taken;
        }
        const Four pairs = transposed({x[0], x[1], x[2], Words{}});
#pragma GCC unroll 4
        for (std::size_t index = 0; index < 4; ++index) store(index, pairs[index]);
        store(4, x[3]);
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
    using Four = std::array<Words, 4>;
    // Each half holds the three bands.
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

    // These four interleave the words, or the pairs of words, of each half.
    static Words low_words(const Words& a, const Words& b) {
        return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    }
    static Words high_words(const Words& a, const Words& b) {
        return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    }
    static Words low_pairs(const Words& a, const Words& b) {
        return std::bit_cast<Words>(
            __builtin_shufflevector(std::bit_cast<Pairs>(a), std::bit_cast<Pairs>(b), 0, 4, 2, 6));
    }
    static Words high_pairs(const Words& a, const Words& b) {
        return std::bit_cast<Words>(
            __builtin_shufflevector(std::bit_cast<Pairs>(a), std::bit_cast<Pairs>(b), 1, 5, 3, 7));
    }

    static Four transposed(const Four& x) {
        const Four mixed{low_words(x[0], x[1]), low_words(x[2], x[3]), high_words(x[0], x[1]),
                         high_words(x[2], x[3])};
        return {low_pairs(mixed[0], mixed[1]), high_pairs(mixed[0], mixed[1]),
                low_pairs(mixed[2], mixed[3]), high_pairs(mixed[2], mixed[3])};
    }

    // The cells of a tally, lined up with the four vectors.
    static Four for_each_band(const Words& x) {
        return {__builtin_shufflevector(x, x, 0, 0, 0, 0, 4, 4, 4, 4),
                __builtin_shufflevector(x, x, 1, 1, 1, 1, 5, 5, 5, 5),
                __builtin_shufflevector(x, x, 2, 2, 2, 2, 6, 6, 6, 6), x};
    }

    static Tally tally(const Four& x) {
        const Four pairs = transposed({x[0], x[1], x[2], Words{}});
        const Words first = pairs[0] | pairs[1];
        const Words second = pairs[2] | pairs[3];
        const Words once = first | second | x[3];
        const Words twice = (pairs[0] & pairs[1]) | (pairs[2] & pairs[3]) | (first & second) |
                            ((first | second) & x[3]);
        return {once | other_half(once), twice | other_half(twice) | (once & other_half(once))};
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
    static void keep_within_stacks(Four& x) {
        Four next;
        Four last;
#pragma GCC unroll 4
        for (std::size_t at = 0; at < 4; ++at) {
            const Words here = x[at] | x[at] >> 10 | x[at] >> 20;
            next[at] = (here >> 1 & 0b011011011) | (here << 2 & 0b100100100);
            last[at] = (here >> 2 & 0b001001001) | (here << 1 & 0b110110110);
        }
        const Four kept{(next[1] & last[2]) | (last[1] & next[2]),
                        (next[2] & last[0]) | (last[2] & next[0]),
                        (next[0] & last[1]) | (last[0] & next[1]),
                        next_band((next[3] & next_band(last[3])) | (last[3] & next_band(next[3])))};
#pragma GCC unroll 4
        for (std::size_t at = 0; at < 4; ++at) x[at] &= kept[at] | kept[at] << 10 | kept[at] << 20;
    }

    // Not as `Words`, whose alignment would put each state on the slow path of the allocator.
    std::array<Board, 10> boards_;
};

}  // namespace sudoku
