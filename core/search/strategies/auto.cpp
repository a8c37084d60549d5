// Picks from the goal and the model's members. Strategies that run in turn share the job, and so
// the best solution and the bound.
#include <algorithm>

#include "search/engines/depth_first.hpp"
#include "search/engines/memo_search.hpp"
#include "search/engines/restart_streams.hpp"
#include "search/portfolio/constraint_portfolio.hpp"
#include "search/portfolio/portfolio.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

// About a millisecond: enough to settle a small instance without setting up anything else.
constexpr std::uint64_t short_dive = 10'000;

// What a memo must spare to pay for its lookups.
constexpr double worthwhile = 3;

std::size_t key_size(const host::Model& model) {
    if (!model.has_key() || model.origin_count() == 0) return 0;
    const host::State root = model.origin(0).state;
    return model.complete(root.get()) ? 0 : model.key(root.get()).size();
}

// Dives for twice as long each round. A memo that has not paid, and restarts, get a small part of
// that, so they cost little where they do not help, and are not missed for long where they do.
void take_turns(ProvingContext& context) {
    Memo memo(context);
    const bool restarting = context.goal() == Goal::first && context.role == Role::leader;
    bool pays = context.model.has_key();
    const std::uint64_t lookup_cost = 1 + key_size(context.model) / 1024;
    for (std::uint64_t steps = short_dive; !context.is_over();
         steps = std::min(2 * steps, UINT64_MAX / 4)) {
        if (context.model.has_key()) {
            // Under `all` the trials do not grow, so that memory does not.
            const std::uint64_t trial = context.goal() == Goal::all ? short_dive : steps / 128;
            pays = memo.search({.node_budget = std::max<std::uint64_t>(
                                    (pays ? steps : trial) / lookup_cost, 1)}) >= worthwhile;
            if (context.is_over()) return;
            if (!pays)
                context.note("the memo has spared few nodes, so auto gives most turns to dfs");
        }
        if (!pays) depth_first(context, {.node_budget = steps});
        if (!restarting || context.is_over()) continue;
        context.note("there is no solution yet, so auto gives turns to restarts");
        search_with_restarts(
            context, {.step_budget = std::max(std::min(steps, 16 * short_dive), steps / 16)},
            context.pass);
    }
}

void search(ProvingContext& context, const Parameters& /*options*/) {
    const host::Model& model = context.model;
    const Goal goal = context.goal();
    if (model.has_constraints()) {
        context.note(enumerates(goal)
                         ? "auto chose dfs; until there is a solution, learning gets turns"
                         : "auto chose learning: the model is made of constraints; other searches "
                           "get turns");
        ConstraintPortfolio(context).search();
        return;
    }
    if (goal == Goal::best ||
        (goal == Goal::first && (model.has_dominance() || model.has_cutoff()))) {
        context.note(
            model.has_dominance() && !context.resources.keep
                ? "auto chose beam for the proof: the model has dominance, which prunes most layer "
                  "by layer; other searches get turns"
            : model.has_key()
                ? "auto chose memoized for the proof: the model has a key; other searches get turns"
                : "auto chose dfs for the proof: the model has no key or dominance, so a table "
                  "would not pay; other searches get turns");
        Portfolio portfolio(context);
        portfolio.search();
        const Stop stop = context.stop.reason();
        if ((stop == Stop::time || stop == Stop::nodes) && !context.is_proved())
            context.note(portfolio.advice());
        return;
    }
    context.note(model.has_key()
                     ? "auto chose memoized: the model has a key"
                     : "auto chose dfs: the model has no key or dominance for this goal, "
                       "so a table would not pay");
    if (goal == Goal::first || model.has_key()) {
        take_turns(context);
    } else {
        depth_first(context);
    }
}

}  // namespace

extern const Strategy automatic{
    .name = "auto",
    .summary = "chooses from the goal and the model, and shares its time by what is paying",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .search = search,
};

}  // namespace bt::search
