#pragma once

#include "search/engines/beam_pass.hpp"

namespace bt::search {

// A* and IDA* have no solution until their end. A narrow beam gives one to print at a limit, and to
// prune by, unless it follows a path that does not end.
inline void find_a_first_solution(ProvingContext& context, const OpenOrigin& root) {
    // A state that grows with its path shows no cycle, and makes each layer slower than the last.
    const bool may_grow = context.model.states_own_memory() && !context.model.has_key();
    const std::size_t most_layers = may_grow ? 1 << 12 : 1 << 17;
    Beam narrow(context, root);
    for (std::size_t width = 1; width <= 64 && context.incumbent.best() == no_gain &&
                                !context.is_proved() && !narrow.is_out_of_memory();
         width *= 8) {
        narrow.begin(width);
        for (std::size_t layers = 0; narrow.go_on(); ++layers) {
            if (layers == most_layers || context.cycles.has_seen_one()) return;
        }
        context.proof.prove(narrow.ceiling());
    }
}

}  // namespace bt::search
