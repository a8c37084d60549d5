#include "search/learning/start_by_values.hpp"

#include "search/learning/learner_run.hpp"

namespace bt::search {

bool start_by_values(Context& context, const StartingPoint& start) {
    constexpr std::uint64_t most_conflicts = 1000;
    LearnerRun run(context, {.name = "the start"});
    if (run.learner().hint(start.values) == 0) return false;
    const std::uint64_t work = work_of_a_node * context.resources.pacing.short_turn;
    for (std::uint64_t conflicts = 0; conflicts < most_conflicts && !context.stop.is_set();) {
        const LearnerRun::Slice slice = run.run(work, unlimited);
        if (slice.event != host::DiveEvent::paused) break;
        conflicts += slice.conflicts;
    }
    return true;
}

}  // namespace bt::search
