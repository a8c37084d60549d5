#include "search/learning/start_by_values.hpp"

#include "host/model/replay.hpp"
#include "search/learning/learner_run.hpp"

namespace bt::search {

bool start_near_values(Context& context, const StartingPoint& start) {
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

bool start_at_values(Context& context, const StartingPoint& start) {
    const std::uint64_t work = work_of_a_node * context.resources.pacing.short_turn;
    host::Path found = host::complete(context.model, start.values, no_gain, work).assignment;
    if (found.empty()) return false;
    const host::Replay solution(context.model, std::move(found));
    context.incumbent.offer(solution.path(), context.model.is_valued() ? solution.gain() : 0);
    return true;
}

}  // namespace bt::search
