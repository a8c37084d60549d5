// Iterative deepening A*. Where the kernel can cache keys, a search that does so races one that
// keeps them all, since either may be far the quicker.
#include "search/engines/first_solution.hpp"
#include "search/scheduler/endless_paths.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

void run_deepening(ProvingContext& context, const Parameters& /*options*/) {
    if (!context.model.has_bound())
        context.note("the model has no bound, so deepening goes by the number of choices");
    if (context.goal() == Goal::best) {
        if (const std::optional<OpenOrigin> root = visit_root(context))
            find_a_first_solution(context, *root);
    }
    Scheduler(context, deepening_searches(context)).run();
}

}  // namespace

extern const Strategy deepening{
    .name = "deepening",
    .summary = "iterative deepening on the bound (IDA*), for moves that can be taken back",
    .options = {},
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .takes_cycles = true,
    .search = run_deepening,
};

}  // namespace bt::search
