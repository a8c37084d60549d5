#pragma once

#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "grid.hpp"

namespace sudoku {

// Each cell has its candidates as a mask. After each choice it places every digit that is the last
// in its cell or the last of its kind in a unit, and it branches on the cell with the fewest.
class AnySize {
public:
    static constexpr const char* model_name = "candidates";
    static constexpr unsigned model_version = 1;

    struct State {
        std::vector<std::uint32_t> cells;  // bit 0 is digit 1
        std::size_t open;                  // cells that are not placed
        bool dead;
    };
    using Choice = Placement;

    explicit AnySize(const Grid& clues)
        : empty_{clues.box, {}, clues.symbols},
          side_(clues.side()),
          all_((1U << side_) - 1),
          units_of_(clues.cells.size()) {
        for (std::size_t unit = 0; unit < 3 * side_; ++unit) {
            for (std::size_t place = 0; place < side_; ++place) {
                members_.push_back(static_cast<std::uint16_t>(cell_of(clues.box, unit, place)));
                units_of_[members_.back()][unit / side_] = static_cast<std::uint16_t>(unit * side_);
            }
        }
        root_ = {std::vector(clues.cells.size(), all_), clues.cells.size(), false};
        for (std::size_t cell = 0; cell < clues.cells.size(); ++cell) {
            if (clues.cells[cell] != 0) place(root_, cell, 1U << (clues.cells[cell] - 1));
        }
        place_hidden_singles(root_);
    }

    State root() const { return root_; }
    static std::size_t bt_heap_bytes(const State& s) {
        return s.cells.capacity() * sizeof(std::uint32_t);
    }

    bt::List<Choice, 25> choices(const State& s) const {
        if (s.dead) return {};
        std::size_t scarcest = 0;
        int fewest = 32;
        for (std::size_t cell = 0; cell < s.cells.size() && fewest > 2; ++cell) {
            if (const int count = std::popcount(s.cells[cell]);
                s.cells[cell] < placed && count < fewest) {
                fewest = count;
                scarcest = cell;
            }
        }
        bt::List<Choice, 25> list;
        for (const std::uint32_t bit : bt::each_bit(s.cells[scarcest]))
            list.push_back({static_cast<std::uint16_t>(scarcest),
                            static_cast<std::uint16_t>(std::bit_width(bit))});
        return list;
    }

    static bool promising(const State& /*s*/, Choice /*choice*/) { return true; }

    void apply(State& s, Choice choice) const {
        place(s, choice.cell, 1U << (choice.digit - 1));
        place_hidden_singles(s);
    }

    static bool complete(const State& s) { return s.open == 0 && !s.dead; }

    std::string print_choice(const State& /*s*/, Choice choice) const {
        return name_of(choice, empty_);
    }

    Grid grid(const State& s) const {
        Grid result = empty_;
        for (const std::uint32_t cell : s.cells)
            result.cells.push_back(
                static_cast<std::uint8_t>(cell < placed ? 0 : std::bit_width(cell & all_)));
        return result;
    }

private:
    static constexpr std::uint32_t placed = 1U << 31;

    // Also places the cells that it leaves with one candidate.
    void place(State& s, std::size_t cell, std::uint32_t bit) const {
        s.dead |= (s.cells[cell] & bit) == 0;
        if (s.dead || s.cells[cell] >= placed) return;
        s.cells[cell] = bit | placed;
        --s.open;
        for (const std::size_t unit : units_of_[cell]) {
            for (const std::size_t peer : std::span(&members_[unit], side_)) {
                std::uint32_t& candidates = s.cells[peer];
                if ((candidates & bit) == 0 || peer == cell) continue;
                candidates ^= bit;
                s.dead |= (candidates & all_) == 0;
                if (std::has_single_bit(candidates)) place(s, peer, candidates);
            }
        }
    }

    void place_hidden_singles(State& s) const {
        for (std::size_t open_before = SIZE_MAX; s.open != open_before && !s.dead;) {
            open_before = s.open;
            for (std::size_t unit = 0; unit < members_.size() && !s.dead; unit += side_) {
                const std::span cells(&members_[unit], side_);
                std::uint32_t once = 0;
                std::uint32_t twice = 0;
                for (const std::size_t cell : cells) {
                    twice |= (once | (s.cells[cell] >= placed ? all_ : 0)) & s.cells[cell];
                    once |= s.cells[cell];
                }
                s.dead = (once & all_) != all_;
                for (const std::uint32_t bit : bt::each_bit(all_ & ~twice)) {
                    for (const std::size_t cell : cells) {
                        if ((s.cells[cell] & bit) != 0) place(s, cell, bit);
                    }
                }
            }
        }
    }

    Grid empty_;  // the puzzle without its cells
    std::size_t side_;
    std::uint32_t all_;
    std::vector<std::uint16_t> members_;                  // the cells of each unit in turn
    std::vector<std::array<std::uint16_t, 3>> units_of_;  // each cell's, as places in `members_`
    State root_;
};

}  // namespace sudoku
