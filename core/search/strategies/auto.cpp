// Picks from the goal and the model's members. Strategies that run in turn share the job, and so
// the best solution and the bound.
#include <algorithm>

#include "search/depth_first.hpp"
#include "search/strategies/beam.hpp"
#include "search/strategies/memoized.hpp"
#include "search/strategies/restarts.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

// About a millisecond: enough to settle a small instance without setting up anything else.
constexpr std::uint64_t short_dive = 10'000;

// What a memo must spare to pay for its lookups.
constexpr double worthwhile = 3;

// Dives for twice as long each round. A memo that has not paid, and restarts, get a small part of
// that, so they cost little where they do not help, and are not missed for long where they do.
void take_turns(Job& job) {
    Memo memo(job);
    const bool restarting = job.goal() == Goal::first && !job.is_helper();
    bool pays = job.model().has_key();
    for (std::uint64_t steps = short_dive; !job.over();
         steps = std::min(2 * steps, UINT64_MAX / 4)) {
        if (job.model().has_key()) {
            // Under `all` the trials do not grow, so that memory does not.
            const std::uint64_t trial = job.goal() == Goal::all ? short_dive : steps / 128;
            pays = memo.search({.patience = pays ? steps : trial}) >= worthwhile;
            if (job.over()) return;
            if (!pays) job.note("the memo has spared few nodes, so auto gives most turns to dfs");
        }
        if (!pays) depth_first(job, {.patience = steps});
        if (!restarting || job.over()) continue;
        job.note("there is no solution yet, so auto gives turns to restarts");
        search_with_restarts(job, std::max(std::min(steps, 16 * short_dive), steps / 16));
    }
}

void search(Job& job, const Parameters& /*options*/) {
    const host::Model& model = job.model();
    if (model.has_dominance() && (job.goal() == Goal::best || job.goal() == Goal::first)) {
        if (job.is_helper()) {
            Memo(job).search();
            return;
        }
        job.note(
            "auto chose a short memoized dive, then beam: the model has dominance, which prunes "
            "most layer by layer");
        const auto has_had_its_steps = [&] {
            const Statistics done = job.standing().statistics;
            return done.nodes + done.refused >= short_dive;
        };
        Memo(job).search({.is_done = has_had_its_steps, .alone = true});
        if (!job.over()) beam_search(job);
        return;
    }
    job.note(model.has_key() ? "auto chose memoized: the model has a key"
                             : "auto chose dfs: the model has no key or dominance for this goal, "
                               "so a table would not pay");
    if (job.goal() == Goal::first || (job.goal() != Goal::best && model.has_key())) {
        take_turns(job);
    } else {
        Memo(job).search();
    }
}

}  // namespace

extern const Strategy automatic{
    .name = "auto",
    .summary = "chooses from the goal and the model's members, and logs why",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .search = search,
};

}  // namespace bt::search
