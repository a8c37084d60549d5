// Small random changes to a solution's list of choices.
#pragma once

#include <bt/random.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/improve/annealing/move_memory.hpp"
#include "search/improve/annealing/successors.hpp"
#include "search/improve/replay/path_trial.hpp"

namespace bt::search {

struct Move {
    enum class Kind : std::uint8_t {
        shift,        // one choice, forwards or backwards
        shift_block,  // a few that are side by side
        swap,
        reverse,
        insert,    // another choice that a state offers, which leaves its later place if it has one
        replace,   // the same, in place of the choice that was made there
        postpone,  // a choice, until after one that was offered with it; its successors follow it
        own,       // the model's
    };

    Kind kind;
    Repair repair;
    // It reaches from `size` to twice as far. For `insert` and `replace` it picks among the first
    // `size` other choices, and `postpone` moves a chain of so many.
    std::size_t size;
};

// Most paths gain most from a mix of all kinds. But in a schedule those use up slack, and
// postponing does far better alone: it brings many choices forward for each one that it delays.
enum class MoveSet : std::uint8_t { mixed, postponing };

// Those that suit a path of about this length.
std::vector<Move> moves_for(MoveSet set, const host::Model& model, std::size_t length);

// What a move works with.
struct MoveContext {
    const host::Model& model;
    PathTrial& trial;
    MoveMemory& memory;
    Random& random;
    const Successors* successors;  // for `postpone`
};

// As `PathTrial::finish`. Nothing also when the move has nothing to change, or the memory rules it
// out.
std::optional<Gain> try_move(const Move& move, const MoveContext& context, Gain least);

}  // namespace bt::search
