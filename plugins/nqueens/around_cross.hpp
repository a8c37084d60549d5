#pragma once

#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "crosses.hpp"

namespace nqueens {

// For counting. The queens of the central cross stand from the start, once for each set of
// symmetric crosses, and the other rows are filled from the top. Bit i of a word is column i, and
// a narrower word puts more boards in a vector.
template <class Word>
class AroundCross {
    static constexpr int bits = std::numeric_limits<Word>::digits;

public:
    static constexpr int max_size = bits;
    static constexpr const char* model_name = bits == 16 ? "around-cross-16" : "around-cross-32";

    struct State {
        Word free;                   // columns
        Word rightward, leftward;    // the diagonals that attack this row
        Word from_left, from_right;  // the same diagonals, continued past the ends of a word
        Word filled;                 // the rows, from this one on, that have a queen of the cross
    };
    using Choice = Word;

    AroundCross(int size, const std::vector<Cross>& crosses) {
        for (const Cross& cross : crosses) {
            starts_.push_back({start_from(cross, size), cross.images});
        }
    }

    const std::vector<bt::Start<State>>& symmetry_starts() const { return starts_; }

    // A filled row has one choice, which places nothing.
    static auto choices(const State& s) {
        const auto safe = static_cast<Word>(s.free & ~(s.rightward | s.leftward));
        return bt::each_bit(static_cast<Word>((safe & unless_filled(s)) | (s.filled & 1)));
    }
    static bool promising(const State& /*s*/, Choice /*choice*/) { return true; }
    static void apply(State& s, Choice choice) {
        const auto queen = static_cast<Word>(choice & unless_filled(s));
        s.free ^= queen;
        s.rightward = static_cast<Word>((s.rightward | queen) << 1 | s.from_left >> (bits - 1));
        s.leftward = static_cast<Word>((s.leftward | queen) >> 1 | s.from_right << (bits - 1));
        s.from_left = static_cast<Word>(s.from_left << 1);
        s.from_right >>= 1;
        s.filled >>= 1;
    }
    static bool complete(const State& s) { return s.free == 0; }

    static std::string print_choice(const State& s, Choice choice) {
        return (s.filled & 1) != 0 ? "the cross's own queen"
                                   : "column " + std::to_string(std::countr_zero(choice) + 1);
    }

private:
    static Word unless_filled(const State& s) { return static_cast<Word>((s.filled & 1) - 1); }

    // Empty when the index is outside the word.
    static Word bit(int index) {
        return index >= 0 && index < bits ? static_cast<Word>(Word{1} << index) : Word{0};
    }

    static State start_from(const Cross& cross, int size) {
        State s{};
        s.free = static_cast<Word>((std::uint64_t{1} << size) - 1);
        for (const auto [row, column] : cross.queens) {
            s.free ^= bit(column);
            s.filled |= bit(row);
            s.rightward |= bit(column - row);
            s.from_left |= bit(column - row + bits);
            s.leftward |= bit(column + row);
            s.from_right |= bit(column + row - bits);
        }
        return s;
    }

    std::vector<bt::Start<State>> starts_;
};

}  // namespace nqueens
