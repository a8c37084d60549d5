// Simulated annealing over moves. The caller sets how often a worse solution is accepted, and the
// temperature follows from that, so the objective's scale does not matter.
#pragma once

#include <optional>
#include <vector>

#include "search/improve/annealing/moves.hpp"
#include "search/improve/bandit.hpp"

namespace bt::search {

class Annealer {
public:
    // Given successors it postpones, and otherwise it has the mixed set of moves.
    Annealer(const host::Model& model, PathTrial& trial, Random& random,
             std::optional<Successors> successors = std::nullopt);

    // The rate is about to jump, so the temperature must be quick to follow.
    void restart() { expected_acceptances_ = 0; }
    // Tries one move, so as to accept this share of those that are worse. True if it is accepted.
    bool step(double rate);

private:
    void remember(bool is_solution, double change, bool is_accepted);
    void adjust_temperature(double loss, double rate);

    const host::Model& model_;
    PathTrial& trial_;
    Random& random_;
    std::vector<Move> moves_;
    Bandit bandit_;
    MoveMemory memory_;
    std::optional<Successors> successors_;
    double temperature_ = 0;  // until a move has been worse
    double expected_acceptances_ = 0;
};

}  // namespace bt::search
