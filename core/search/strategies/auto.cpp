// The scheduler, with every search that suits the goal and the model's members.
#include <string>

#include "search/model_searches/threaded_search.hpp"
#include "search/scheduler/endless_paths.hpp"
#include "search/scheduler/line_up.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

const char* choice_in_words(Prover prover, Goal goal) {
    switch (prover) {
        case Prover::own_search:
            return enumerates(goal)
                       ? "auto chose dfs; until there is a solution, learning gets turns"
                       : "auto chose learning, which the model brings; other searches get turns";
        case Prover::beam:
            return "auto chose beam for the proof: the model has dominance, which prunes most "
                   "layer "
                   "by layer; other searches get turns";
        case Prover::memo:
            return "auto chose memoized: the model has a key; other searches may get turns";
        case Prover::dive: break;
    }
    return "auto chose dfs: the model has no key or dominance for this goal, so a table would not "
           "pay; other searches may get turns";
}

// For the user, after a limit.
std::string advice(const Context& context, const Scheduler& scheduler) {
    if (context.incumbent.best() == no_gain)
        return "no solution was found; a start, or a promising that refuses more, might find one";
    if (scheduler.is_proof_near()) return "a proof seems within reach; more time might give one";
    if (!context.model.has_bound())
        return "the model has no bound, so a proof must visit every solution";
    if (const char* finder = scheduler.paying_search())
        return std::string("a proof is far off, and ") + finder +
               " was still finding better solutions; more time might do better";
    return "a proof is far off, and better solutions have become rare; another seed might find "
           "one, and a tighter bound might give a proof";
}

// It returns early if the model seems not to be.
void search_as_finite(ProvingContext& context, EndlessPaths& endless) {
    Scheduler scheduler(context, line_up(context));
    scheduler.run([&] { return endless.keep_pace(scheduler.nodes()); });
    const Stop stop = context.stop.reason();
    if ((stop == Stop::time || stop == Stop::nodes) && !context.is_proved())
        context.advise(advice(context, scheduler));
}

void run_auto(ProvingContext& context, const Parameters& /*options*/) {
    const Prover prover = prover_for(context);
    context.note(choice_in_words(prover, context.goal()));
    const std::optional<Keep>& keep = context.resources.keep;
    if (prover == Prover::own_search && keep && !keep->most && context.role == Role::leader)
        find_optimum(context, *context.model.complete_search());
    if (prover == Prover::own_search || enumerates(context.goal()))
        return Scheduler(context, line_up(context)).run();
    EndlessPaths endless(context);
    search_as_finite(context, endless);
    endless.search();
}

}  // namespace

extern const Strategy automatic{
    .name = "auto",
    .summary = "runs several searches, and gives most time to those that make progress",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .takes_cycles = true,
    .search = run_auto,
};

}  // namespace bt::search
