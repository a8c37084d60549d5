// Each contradiction is traced to its cause, and a clause keeps the search from meeting it again.
// Only the model knows those causes, so it must bring this search.
#include "search/engines/depth_first.hpp"
#include "search/engines/ordered_dive.hpp"
#include "search/engines/restart_streams.hpp"
#include "search/model_searches/threaded_search.hpp"
#include "search/scheduler/scheduler.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

void run_learning(ProvingContext& context, const Parameters& /*options*/) {
    if (const bt_search_kernel* kernel = context.model.complete_search()) {
        std::vector<ScheduledSearch> only;
        only.push_back({ThreadedSearch::complete(context, *kernel)});
        Scheduler(context, std::move(only)).run();
    } else if (context.role == Role::helper) {
        depth_first(context);
    } else {
        context.note("the model is not made of constraints, so learning runs as restarts");
        search_with_restarts(context, {}, context.pass);
        finish_in_order_of_choices(context);
    }
}

}  // namespace

extern const Strategy learning{
    .name = "learning",
    .summary = "learns a clause from each failure, for a model made of constraints",
    .options = {},
    .enumerates = false,
    .threaded = true,
    .dives = true,
    .search = run_learning,
};

}  // namespace bt::search
