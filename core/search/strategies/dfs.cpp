#include "search/engines/depth_first.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

void run_dfs(ProvingContext& context, const Parameters& /*options*/) {
    if (context.model.is_valued() && !context.model.has_bound()) {
        context.note("the model has no bound, so dfs visits every solution");
    }
    depth_first(context);
}

}  // namespace

extern const Strategy dfs{
    .name = "dfs",
    .summary = "backtracking in the order of choices, with branch and bound under best",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .search = run_dfs,
};

}  // namespace bt::search
