// What each move did when it was last replayed. A cold annealer refuses nearly every move, and one
// that lost much a moment ago will do so again, so most replays can be spared. The memory of a move
// fades each time that it is used. It cuts the gap by a quarter or more on shops and rosters.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <span>
#include <vector>

namespace bt::search {

class MoveMemory {
public:
    // A move is known by the choices at its ends, and so keeps its name while the path changes.
    struct Name {
        std::uint64_t kind, depth, first_id, last_id;
    };

    explicit MoveMemory(std::span<const bt_step> steps);

    // Begins a move that is accepted if it loses no more than this.
    void begin(double allowed_loss) {
        allowed_loss_ = allowed_loss;
        current_ = &unnamed_;
        has_ruled_out_ = false;
    }
    // Names that move. True if it is not worth a replay.
    bool rules_out(const Name& name);
    bool has_ruled_out() const { return has_ruled_out_; }
    double last_loss() const { return static_cast<double>(current_->loss); }

    void remember_loss(double loss) {
        current_->loss = current_->faded_loss = static_cast<float>(loss);
        current_->draws = loss > 0 ? most_draws : 0;
    }
    // For a move that showed no loss: it is ruled out for the next few times that it is drawn.
    void skip_next(std::uint16_t draws) {
        remember_loss(0);
        current_->draws = draws;
    }

private:
    static constexpr std::uint16_t most_draws = 32;

    struct Entry {
        float loss = 0, faded_loss = 0;
        std::uint16_t tag = 0;
        std::uint16_t draws = 0;  // on which it may yet be ruled out
    };

    std::vector<Entry> entries_;
    bool ids_repeat_;  // so the depth is part of a name
    Entry unnamed_;
    Entry* current_ = &unnamed_;
    double allowed_loss_ = 0;
    bool has_ruled_out_ = false;
};

}  // namespace bt::search
