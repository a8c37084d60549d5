// Complete anytime beam search: passes of doubling width, until one drops nothing that could be
// better than the best solution.
#include <algorithm>
#include <array>

#include "search/engines/beam_pass.hpp"
#include "search/engines/expansion.hpp"
#include "search/engines/memo_search.hpp"
#include "search/strategies/strategy.hpp"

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

void run_beam(ProvingContext& context, const Parameters& options) {
    note_missing_order(context);
    const std::optional<OpenOrigin> root = visit_root(context);
    if (!root) return;
    if (!options.has("width")) {
        if (!widen_until_proved(context, *root)) go_on_depth_first(context);
        return;
    }
    Beam beam(context, *root);
    context.proof.prove(beam.pass(static_cast<std::size_t>(options.integer("width"))));
    if (beam.is_out_of_memory()) context.stop.set(Stop::memory);
}

constexpr std::array beam_options{
    integer_parameter("width", nullptr, 1, INT32_MAX,
                      "make one pass of this width, in place of doubling"),
};

}  // namespace

extern const Strategy beam{
    .name = "beam",
    .summary = "anytime beam search by guide, widening until it has a proof",
    .options = beam_options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .search = run_beam,
};

}  // namespace bt::search
