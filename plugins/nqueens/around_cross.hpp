#pragma once

#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "crosses.hpp"
#include "diagonal_shift.hpp"

namespace nqueens {

// For counting. The queens of the central cross stand from the start, once for each set of
// symmetric crosses, and the open rows are filled from the top. Bit i of a word is column i, and
// a narrower word puts more boards in a vector.
template <class Word>
class AroundCross {
    static constexpr int bits = std::numeric_limits<Word>::digits;

public:
    static constexpr int max_size = bits;
    static constexpr const char* model_name = bits == 16 ? "around-cross-16" : "around-cross-32";
    static constexpr unsigned model_version = 2;

    struct Attacks {
        Word free;                 // columns
        Word rightward, leftward;  // the diagonals that attack this row
    };
    struct Diagonals {
        std::uint64_t rightward = 0, leftward = 0;  // of the cross, over the whole board

        Word rightward_in(int row) const { return static_cast<Word>(rightward >> (bits - row)); }
        Word leftward_in(int row) const { return static_cast<Word>(leftward >> row); }
    };
    struct Row {
        Diagonals cross;
        Word open;                           // this row and the later ones: bit i is row i
        Word next_rightward, next_leftward;  // the cross's attacks on the next open row
        Word past_end;                       // all ones if there is none
        DiagonalShift<Word> to_next;
    };
    using State = bt::Layered<Attacks, Row>;
    using Choice = Word;

    AroundCross(int size, const std::vector<Cross>& crosses) {
        for (const Cross& cross : crosses) {
            starts_.push_back({start_from(cross, size), cross.images});
        }
    }

    const std::vector<bt::Start<State>>& symmetry_starts() const { return starts_; }

    // The safe squares: none if the next row has none, and none that attacks its only one.
    static auto choices(const State& s) {
        const Word next = safe(in_next_row(s.own, s.layer)) | s.layer.past_end;
        const Word only = without_first(next) == 0 ? next : 0;
        const Word fatal = only | s.layer.to_next.left(only) | s.layer.to_next.right(only);
        return bt::each_bit(static_cast<Word>(safe(s.own) & ~fatal & all_if(next != 0)));
    }
    static bool promising(const State& /*s*/, Choice /*queen*/) { return true; }
    static void apply(State& s, Choice queen) {
        s.own.free ^= queen;
        s.own.rightward |= queen;
        s.own.leftward |= queen;
        s.own = in_next_row(s.own, s.layer);
    }
    static Row next_layer(const Row& row) { return first_of(without_first(row.open), row.cross); }
    static bool complete(const State& s) { return s.own.free == 0; }

    static std::string print_choice(const State& s, Choice queen) {
        return square_text({std::countr_zero(s.layer.open), std::countr_zero(queen)});
    }

private:
    static Word all_if(bool condition) { return static_cast<Word>(-static_cast<Word>(condition)); }
    static Word without_first(Word word) { return static_cast<Word>(word & (word - 1)); }

    static Word safe(const Attacks& attacks) {
        return static_cast<Word>(attacks.free & ~(attacks.rightward | attacks.leftward));
    }

    static Attacks in_next_row(const Attacks& attacks, const Row& row) {
        return {attacks.free,
                static_cast<Word>(row.to_next.right(attacks.rightward) | row.next_rightward),
                static_cast<Word>(row.to_next.left(attacks.leftward) | row.next_leftward)};
    }

    static Row first_of(Word open, const Diagonals& cross) {
        const int next = std::countr_zero(without_first(open));
        const bool last = next == bits;
        return {cross,
                open,
                cross.rightward_in(next),
                cross.leftward_in(next),
                all_if(last),
                DiagonalShift<Word>(last ? 1 : next - std::countr_zero(open))};
    }

    static State start_from(const Cross& cross, int size) {
        auto free = static_cast<Word>((std::uint64_t{1} << size) - 1);
        Word open = free;
        Diagonals diagonals;
        for (const auto [row, column] : cross.queens) {
            const std::uint64_t queen = std::uint64_t{1} << column;
            free &= static_cast<Word>(~queen);
            open &= static_cast<Word>(~(std::uint64_t{1} << row));
            diagonals.rightward |= queen << (bits - row);
            diagonals.leftward |= queen << row;
        }
        const int row = std::countr_zero(open);
        return {{free, diagonals.rightward_in(row), diagonals.leftward_in(row)},
                first_of(open, diagonals)};
    }

    std::vector<bt::Start<State>> starts_;
};

}  // namespace nqueens
