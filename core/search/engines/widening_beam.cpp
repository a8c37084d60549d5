// Complete anytime beam search: passes of doubling width, until one drops nothing that could be
// better than the best solution.
#include "search/engines/widening_beam.hpp"

#include <algorithm>

#include "search/engines/beam_pass.hpp"
#include "search/engines/memo_search.hpp"

namespace bt::search {
namespace {

// False when the memory budget ends it.
bool widen_until_proved(ProvingContext& context, const OpenOrigin& root) {
    Beam beam(context, root);
    while (!context.is_over()) {
        context.proof.prove(beam.pass(std::size_t{1} << std::min<std::uint64_t>(context.pass, 62)));
        if (beam.is_out_of_memory()) return false;
        if (!context.stop.is_set()) ++context.pass;
    }
    return true;
}

}  // namespace

void beam_search(ProvingContext& context) {
    const std::optional<OpenOrigin> root = visit_root(context);
    if (root && !widen_until_proved(context, *root)) go_on_depth_first(context);
}

}  // namespace bt::search
