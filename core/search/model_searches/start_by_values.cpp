#include "search/model_searches/start_by_values.hpp"

#include "host/model/replay.hpp"
#include "search/model_searches/search_run.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {
namespace {

// False if there is none.
bool offer_assignment(Context& context, host::Path assignment, const char* finder = nullptr) {
    if (assignment.empty()) return false;
    const host::Replay solution(context.model, std::move(assignment));
    context.incumbent.offer(solution.path(), context.model.is_valued() ? solution.gain() : 0,
                            finder);
    return true;
}

}  // namespace

bool start_near_values(Context& context, const StartingPoint& start) {
    constexpr std::uint64_t most_conflicts = 1000;
    const bt_search_kernel* kernel = context.model.complete_search();
    if (kernel == nullptr) return start_at_values(context, start);
    SearchRun run(context, *kernel, {.name = "the start"});
    if (run.search().hint(start.values) == 0) return false;
    for (std::uint64_t conflicts = 0; conflicts < most_conflicts && !context.stop.is_set();) {
        const SearchRun::Slice slice = run.run(unlimited);
        if (slice.event != host::DiveEvent::paused) break;
        conflicts += slice.conflicts;
    }
    return true;
}

bool start_at_values(Context& context, const StartingPoint& start) {
    const std::uint64_t work = work_of_a_node * context.resources.pacing.short_turn;
    return offer_assignment(context,
                            host::complete(context.model, start.values, no_gain, work).assignment);
}

void start_at_hinted_values(Context& context) {
    constexpr std::uint64_t most_work = 300'000'000;  // about a second
    host::Path found;
    host::call_plugin(context.model.type().hinted_solution, context.model.self(), most_work,
                      host::keep_words, &found);
    offer_assignment(context, std::move(found), "the model's hint");
}

}  // namespace bt::search
