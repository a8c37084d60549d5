// The searches that can end where paths need not, and how `auto` finds out that it needs them.
#pragma once

#include <optional>
#include <vector>

#include "search/scheduler/deepening_search.hpp"
#include "search/scheduler/scheduler.hpp"

namespace bt::search {

// Those of the strategy `deepening`.
std::vector<ScheduledSearch> deepening_searches(ProvingContext& context);

// A cycle proves that a path need not end. Without one there is only a path that keeps growing,
// which may also be a long one of a finite model. So deepening is then tried, with work by the
// square of its length: little beside a path that is likely to end, and nearly all beside one that
// does not.
class EndlessPaths {
public:
    explicit EndlessPaths(ProvingContext& context);

    // Between the turns of the searches for a finite model, which have had this many nodes. True
    // when those should end.
    bool keep_pace(double nodes);
    // Until the job is over.
    void search();

private:
    ProvingContext& context_;
    system::MemoryBudget trial_memory_;  // small, so that it never crowds out a finite model's path
    std::optional<DeepeningSearch> trial_;
    double trial_nodes_ = 0;
};

// After a strategy that may have followed an endless path.
void advise_on_long_path(Context& context);

// Whether a dive should give way: it has met a cycle, or a long path has nearly filled the memory.
bool seems_endless(const Context& context);

}  // namespace bt::search
