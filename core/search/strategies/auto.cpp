// Picks from the goal and the model's members. Strategies that run in turn share the job, and so
// the best solution and the bound.
#include "search/depth_first.hpp"
#include "search/strategies/beam.hpp"
#include "search/strategies/memoized.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

// About a millisecond: enough to settle a small instance without setting up a beam.
constexpr std::uint64_t short_dive = 10'000;

void search(Job& job, const Parameters& /*options*/) {
    const host::Model& model = job.model();
    if (model.has_dominance() && (job.goal() == Goal::best || job.goal() == Goal::first)) {
        job.note(
            "auto chose a short memoized dive, then beam: the model has dominance, which prunes "
            "most layer by layer");
        memoized_search(job, short_dive);
        if (!job.stopped() && !job.proved()) beam_search(job);
    } else if (model.has_key()) {
        job.note("auto chose memoized: the model has a key");
        memoized_search(job, UINT64_MAX);
    } else {
        job.note(
            "auto chose dfs: the model has no key or dominance for this goal, so a table would not "
            "pay");
        depth_first(job);
    }
}

}  // namespace

extern const Strategy automatic{
    .name = "auto",
    .summary = "chooses from the goal and the model's members, and logs why",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .search = search,
};

}  // namespace bt::search
