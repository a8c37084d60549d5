#pragma once

#include <array>
#include <bit>
#include <bt/cpu.hpp>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>

#include "bands.hpp"
#include "grid.hpp"

namespace sudoku {

// The usual size, with all digits propagated side by side. It branches on a cell with two
// candidates, if there is one.
class NineByNine {
public:
    static constexpr const char* model_name = "bands";
    static constexpr unsigned model_version = 1;

    struct State {
        Bands bands;
        Outcome outcome;
    };
    using Choice = Placement;

    explicit NineByNine(const Grid& clues) {
        std::array<std::array<std::uint32_t, 4>, 10> holding{};  // by number, 0 for the blanks
        for (std::size_t in_band = 0; in_band < 27; ++in_band) {
            for (std::size_t band = 0; band < 3; ++band)
                holding[clues.cells[27 * band + in_band]][band] |= 1U << places[in_band];
        }
        std::array<Board, 10> boards{};
        for (std::size_t digit = 0; digit < 9; ++digit)
            boards[digit] =
                std::bit_cast<Board>(holding[0]) | std::bit_cast<Board>(holding[digit + 1]);
        root_.bands.set(boards);
        root_.outcome = bt::with_best_cpu([&] { return root_.bands.propagate(); });
    }

    State root() const { return root_; }

    static bt::List<Choice, 9> choices(const State& s) {
        bt::List<Choice, 9> list;
        if (s.outcome == Outcome::dead) return list;
        const std::size_t place = bt::with_best_cpu([&] { return branching_place(s.bands); });
        for (const unsigned bit : bt::each_bit(candidates(s.bands, place)))
            list.push_back(
                {cells_by_place[place], static_cast<std::uint16_t>(std::bit_width(bit))});
        return list;
    }

    static bool promising(const State& /*s*/, Choice /*choice*/) { return true; }

    static void apply(State& s, Choice choice) {
        s.outcome = bt::with_best_cpu([&] {
            s.bands.choose(places[choice.cell], choice.digit - 1U);
            return s.bands.propagate();
        });
    }

    static bool complete(const State& s) { return s.outcome == Outcome::solved; }

    static std::string print_choice(const State& /*s*/, Choice choice) {
        const auto digit = [](int number) { return static_cast<char>('0' + number); };
        return {'r', digit(choice.cell / 9 + 1), 'c', digit(choice.cell % 9 + 1),
                '=', digit(choice.digit)};
    }

    static Grid grid(const State& s) {
        Grid result{Box{}, std::vector<std::uint8_t>(81)};
        // Each of the four bits of all cells' digits, so that no branch depends on the grid.
        std::array<Board, 4> bits{};
        const Board unsettled = s.bands.crowded()[0];
        for (std::size_t digit = 1; digit <= 9; ++digit) {
            for (std::size_t bit = 0; bit < bits.size(); ++bit) {
                if ((digit >> bit & 1) != 0) bits[bit] |= s.bands.board(digit - 1) & ~unsettled;
            }
        }
        std::uint8_t* const cells = result.cells.data();
        for (std::size_t in_band = 0; in_band < 27; ++in_band) {
            Board digits{};
            for (std::size_t bit = 0; bit < bits.size(); ++bit)
                digits |= (bits[bit] >> places[in_band] & 1) << bit;
            for (std::size_t band = 0; band < 3; ++band)
                cells[27 * band + in_band] = static_cast<std::uint8_t>(digits[band]);
        }
        return result;
    }

private:
    using Halves = std::array<std::uint64_t, 2>;

    static constexpr auto places = [] {
        std::array<std::uint8_t, 81> table{};
        for (std::size_t cell = 0; cell < 81; ++cell)
            table[cell] = static_cast<std::uint8_t>(place_of(cell));
        return table;
    }();

    static constexpr auto cells_by_place = [] {
        std::array<std::uint8_t, 96> table{};
        for (std::uint8_t cell = 0; cell < 81; ++cell) table[places[cell]] = cell;
        return table;
    }();

    // By place: the cells that share a unit with it.
    static constexpr auto peers = [] {
        std::array<Halves, 96> table{};
        for (std::size_t unit = 0; unit < 27; ++unit) {
            for (std::size_t pair = 0; pair < 81; ++pair) {
                const std::size_t other = place_of(cell_of(Box{}, unit, pair % 9));
                table[place_of(cell_of(Box{}, unit, pair / 9))][other / 64] |= std::uint64_t{1}
                                                                               << other % 64;
            }
        }
        return table;
    }();

    template <class Use>
    static void each_place(const Board& board, const Use& use) {
        for (std::size_t half = 0; half < 2; ++half) {
            for (std::uint64_t rest = std::bit_cast<Halves>(board)[half]; rest != 0;
                 rest &= rest - 1)
                use(64 * half + static_cast<std::size_t>(std::countr_zero(rest)));
        }
    }

    static unsigned candidates(const Bands& bands, std::size_t place) {
        unsigned digits = 0;
        for (std::size_t digit = 0; digit < 9; ++digit)
            digits |= (bands.board(digit)[place / 32] >> place % 32 & 1) << digit;
        return digits;
    }

    static std::size_t peers_among(std::size_t place, const Board& board) {
        const auto halves = std::bit_cast<Halves>(board);
        return bt::each_bit(peers[place][0] & halves[0]).size() +
               bt::each_bit(peers[place][1] & halves[1]).size();
    }

    // Of the cells with the fewest candidates, the one with the most open peers.
    static std::size_t branching_place(const Bands& bands) {
        const std::array<Board, 2> crowded = bands.crowded();
        const Board open = crowded[0];
        std::size_t best = 0;  // a score above the place
        each_place(open & ~crowded[1], [&](std::size_t place) {
            best = std::max(best, peers_among(place, open) << 8 | place);
        });
        if (best != 0) return best & 0xff;
        each_place(open, [&](std::size_t place) {
            const std::size_t spare = 9 - bt::each_bit(candidates(bands, place)).size();
            best = std::max(best, spare << 16 | peers_among(place, open) << 8 | place);
        });
        return best & 0xff;
    }

    State root_{};
};

}  // namespace sudoku
