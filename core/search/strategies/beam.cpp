#include <array>

#include "search/engines/beam_pass.hpp"
#include "search/engines/expansion.hpp"
#include "search/engines/widening_beam.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

void search(ProvingContext& context, const Parameters& options) {
    note_missing_order(context);
    if (!options.has("width")) {
        beam_search(context);
    } else if (const std::optional<OpenOrigin> root = visit_root(context)) {
        Beam beam(context, *root);
        context.proof.prove(beam.pass(static_cast<std::size_t>(options.integer("width"))));
        if (beam.is_out_of_memory()) context.stop.set(Stop::memory);
    }
}

constexpr std::array options{
    integer_parameter("width", nullptr, 1, INT32_MAX,
                      "make one pass of this width, in place of doubling"),
};

}  // namespace

extern const Strategy beam{
    .name = "beam",
    .summary = "anytime beam search by guide, widening until it has a proof",
    .options = options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .search = search,
};

}  // namespace bt::search
