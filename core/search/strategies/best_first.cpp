// A*, after a narrow beam has looked for a first solution.
#include <array>
#include <cmath>

#include "search/engines/best_first_queue.hpp"
#include "search/engines/expansion.hpp"
#include "search/engines/first_solution.hpp"
#include "search/engines/memo_search.hpp"
#include "search/scheduler/endless_paths.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

void run_best_first(ProvingContext& context, const Parameters& options) {
    note_missing_order(context);
    context.meter.uses_kernel(host::expand_name(context.model));
    const std::optional<OpenOrigin> root = visit_root(context);
    if (root && context.goal() == Goal::best) find_a_first_solution(context, *root);
    if (!root || context.is_proved()) return;
    const Decimal given = options.decimal("weight");
    const double weight = static_cast<double>(given.digits) / std::pow(10, given.places);
    auto end = BestFirstQueue::End::met_cycle;
    while (end == BestFirstQueue::End::met_cycle)
        end = BestFirstQueue(context, *root, weight).search();
    if (end != BestFirstQueue::End::out_of_memory) return advise_on_long_path(context);
    go_on_depth_first(context);
    Scheduler(context, deepening_searches(context)).run();
}

constexpr std::array best_first_options{
    decimal_parameter("weight", "1", 1, 1000000,
                      "above 1 it favours depth: good solutions sooner, the proof later"),
};

}  // namespace

extern const Strategy best_first{
    .name = "best-first",
    .summary = "A* by value plus guide; at the memory limit it goes on depth-first",
    .options = best_first_options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .takes_cycles = true,
    .search = run_best_first,
};

}  // namespace bt::search
