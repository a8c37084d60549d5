#include "search/model_searches/search_run.hpp"

#include <algorithm>

#include "search/scheduler/search.hpp"

namespace bt::search {

SearchRun::SearchRun(Context& context, const bt_search_kernel& kernel, const Plan& plan)
    : context_(context),
      plan_(plan),
      setup_{sizeof setup_, plan.optimises,
             context.resources.seed + (context.meter.total_steps() << 20), plan.stream,
             plan.own_level != nullptr ? plan.own_level : &context.shared},
      search_(context.model, kernel, setup_),
      memory_(context.resources.memory),
      may_end_in_proof_(kernel.weight == nullptr) {
    if (plan_.name == nullptr) plan_.name = kernel.name;
    context.meter.uses_kernel("learning");
}

SearchRun::Slice SearchRun::run(Gain ceiling) {
    follow_the_best();
    const std::uint64_t lease = context_.meter.lease_nodes();
    return lease == 0 ? Slice{} : call(ceiling, lease);
}

void SearchRun::follow_the_best() {
    if (!plan_.optimises || context_.incumbent.best() <= known_best_) return;
    const std::optional<ValuedPath> best = context_.incumbent.solution();
    known_best_ = best->gain;
    is_sound_ = false;
    search_.guide(best->path);
    is_sound_ = true;
}

SearchRun::Slice SearchRun::call(Gain ceiling, std::uint64_t lease) {
    const Resources& resources = context_.resources;
    // Each thread may have two such searches, and a store doubles as it grows.
    const Bytes for_clauses = resources.memory.limit() / 8 / resources.cores.total();
    bt_slice slice{sizeof slice,
                   work_of_a_node * resources.pacing.short_turn,
                   lease,
                   for_clauses,
                   ceiling,
                   0,
                   0};
    auto tally = host::sized<bt_tally>();
    is_sound_ = false;
    const host::DiveEvent event = search_.run(slice, tally);
    is_sound_ = true;
    bool has_found = false;
    // Where all solutions are wanted, the dives list this one in its turn.
    if (event == host::DiveEvent::solution && !enumerates(context_.goal())) {
        const Gain gain = context_.model.is_valued() ? tally.gain : 0;
        known_best_ = std::max(known_best_, gain);
        has_found = gain > context_.incumbent.best();
        was_refused_ |= !context_.incumbent.offer(search_.solution(), gain, plan_.name);
    }
    memory_.resize(slice.held);
    context_.meter.record(statistics_of(tally), lease);
    return {event,
            event == host::DiveEvent::finished && may_end_in_proof_ ? no_gain : slice.ceiling,
            tally.nodes,
            tally.work,
            tally.conflicts,
            slice.promise,
            has_found};
}

}  // namespace bt::search
