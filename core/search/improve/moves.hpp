// Small random changes to a solution's list of choices.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/improve/move_memory.hpp"
#include "search/improve/path_trial.hpp"
#include "search/improve/random.hpp"

namespace bt::search {

struct Move {
    enum class Kind : std::uint8_t {
        shift,        // one choice, forwards or backwards
        shift_block,  // a few that are side by side
        swap,
        reverse,
        insert,   // another choice that a state offers, which leaves its later place if it has one
        replace,  // the same, in place of the choice that was made there
        own,      // the model's
    };

    Kind kind;
    Repair repair;
    // It reaches from `size` to twice as far. For `insert` and `replace` it picks among the first
    // `size` other choices.
    std::size_t size;
};

// Those that suit a path of about this length.
std::vector<Move> moves_for(const host::Model& model, std::size_t length);

// As `PathTrial::finish`. Nothing also when the move has nothing to change, or the memory rules it
// out.
std::optional<Gain> try_move(const Move& move, const host::Model& model, PathTrial& trial,
                             MoveMemory& memory, Random& random, Gain least);

}  // namespace bt::search
