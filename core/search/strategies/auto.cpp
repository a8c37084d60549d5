// Picks from the goal and the model's members. Strategies that run in turn share the job, and so
// the best solution and the bound.
#include <algorithm>

#include "search/engines/depth_first.hpp"
#include "search/engines/memo_search.hpp"
#include "search/engines/restart_streams.hpp"
#include "search/engines/widening_beam.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

// About a millisecond: enough to settle a small instance without setting up anything else.
constexpr std::uint64_t short_dive = 10'000;

// What a memo must spare to pay for its lookups.
constexpr double worthwhile = 3;

// Dives for twice as long each round. A memo that has not paid, and restarts, get a small part of
// that, so they cost little where they do not help, and are not missed for long where they do.
void take_turns(ProvingContext& context) {
    Memo memo(context);
    const bool restarting = context.goal() == Goal::first && context.role == Role::leader;
    bool pays = context.model.has_key();
    for (std::uint64_t steps = short_dive; !context.is_over();
         steps = std::min(2 * steps, UINT64_MAX / 4)) {
        if (context.model.has_key()) {
            // Under `all` the trials do not grow, so that memory does not.
            const std::uint64_t trial = context.goal() == Goal::all ? short_dive : steps / 128;
            pays = memo.search({.node_budget = pays ? steps : trial}) >= worthwhile;
            if (context.is_over()) return;
            if (!pays)
                context.note("the memo has spared few nodes, so auto gives most turns to dfs");
        }
        if (!pays) depth_first(context, {.node_budget = steps});
        if (!restarting || context.is_over()) continue;
        context.note("there is no solution yet, so auto gives turns to restarts");
        search_with_restarts(
            context, {.step_budget = std::max(std::min(steps, 16 * short_dive), steps / 16)});
    }
}

void search(ProvingContext& context, const Parameters& /*options*/) {
    const host::Model& model = context.model;
    if (model.has_dominance() && (context.goal() == Goal::best || context.goal() == Goal::first)) {
        if (context.role == Role::helper) {
            Memo(context).search();
            return;
        }
        context.note(
            "auto chose a short memoized dive, then beam: the model has dominance, which prunes "
            "most layer by layer");
        const auto has_had_its_steps = [&] { return context.meter.total_steps() >= short_dive; };
        Memo(context).search({.is_done = has_had_its_steps, .alone = true});
        if (!context.is_over()) beam_search(context);
        return;
    }
    context.note(model.has_key()
                     ? "auto chose memoized: the model has a key"
                     : "auto chose dfs: the model has no key or dominance for this goal, "
                       "so a table would not pay");
    if (context.goal() == Goal::first || (context.goal() != Goal::best && model.has_key())) {
        take_turns(context);
    } else {
        Memo(context).search();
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
