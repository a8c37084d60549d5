#include "search/depth_first.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

void search(Job& job, const Parameters& /*options*/) {
    if (job.goal() == Goal::best && !job.model().has_bound()) {
        job.note("the model has no bound, so dfs visits every solution");
    }
    depth_first(job);
}

}  // namespace

extern const Strategy dfs{
    .name = "dfs",
    .summary = "backtracking in the order of choices, with branch and bound under best",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .search = search,
};

}  // namespace bt::search
