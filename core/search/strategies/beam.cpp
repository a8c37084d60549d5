// Complete anytime beam search: passes of doubling width, until one drops nothing that could be
// better than the best solution.
#include "search/strategies/beam.hpp"

#include <array>

#include "search/beam_pass.hpp"
#include "search/expansion.hpp"
#include "search/strategies/memoized.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

// False when the memory budget ends it.
bool widen_until_proved(Job& job, const OpenOrigin& root) {
    Beam beam(job, root);
    while (!job.over()) {
        if (!beam.pass(std::size_t{1} << std::min<std::uint64_t>(job.pass(), 62))) return false;
        if (!job.stopped()) job.reach_pass(job.pass() + 1);
    }
    return true;
}

void search(Job& job, const Parameters& options) {
    note_missing_order(job);
    if (!options.has("width")) {
        beam_search(job);
    } else if (const std::optional<OpenOrigin> root = visit_root(job)) {
        if (!Beam(job, *root).pass(static_cast<std::size_t>(options.integer("width"))))
            job.stop(Stop::memory);
    }
}

constexpr std::array options{
    integer_parameter("width", nullptr, 1, INT32_MAX,
                      "make one pass of this width, in place of doubling"),
};

}  // namespace

void beam_search(Job& job) {
    const std::optional<OpenOrigin> root = visit_root(job);
    if (root && !widen_until_proved(job, *root)) go_on_depth_first(job);
}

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
