#include "search/learning/learner_run.hpp"

#include <algorithm>

namespace bt::search {

LearnerRun::LearnerRun(Context& context, const Plan& plan)
    : context_(context),
      plan_(plan),
      setup_{sizeof setup_,  static_cast<std::uint32_t>(plan.scope),
             plan.optimises, context.resources.seed + (context.meter.total_steps() << 20),
             plan.stream,    plan.own_level != nullptr ? plan.own_level : &context.shared},
      learner_(context.model, setup_),
      memory_(context.resources.memory) {
    context.meter.uses_kernel("learning");
}

LearnerRun::Slice LearnerRun::run(std::uint64_t work, Gain ceiling) {
    follow_the_best();
    const std::uint64_t lease = context_.meter.lease_nodes();
    return lease == 0 ? Slice{} : call(work, ceiling, lease);
}

void LearnerRun::follow_the_best() {
    if (!plan_.optimises || context_.incumbent.best() <= known_best_) return;
    const std::optional<ValuedPath> best = context_.incumbent.solution();
    known_best_ = best->gain;
    is_sound_ = false;
    learner_.guide(best->path);
    is_sound_ = true;
}

LearnerRun::Slice LearnerRun::call(std::uint64_t work, Gain ceiling, std::uint64_t lease) {
    const Resources& resources = context_.resources;
    // Each thread may have two learners, and a store doubles as it grows.
    const Bytes for_clauses = resources.memory.limit() / 8 / resources.cores.total();
    bt_learning learning{sizeof learning, work, lease, for_clauses, ceiling, 0};
    auto tally = host::sized<bt_tally>();
    is_sound_ = false;
    const host::DiveEvent event = learner_.run(learning, tally);
    is_sound_ = true;
    // Where all solutions are wanted, the dives list this one in its turn.
    if (event == host::DiveEvent::solution && !enumerates(context_.goal())) {
        const Gain gain = context_.model.is_valued() ? tally.gain : 0;
        known_best_ = std::max(known_best_, gain);
        was_refused_ |= !context_.incumbent.offer(learner_.solution(), gain, plan_.name);
    }
    memory_.resize(learning.held);
    context_.meter.record(statistics_of(tally), lease);
    return {event, event == host::DiveEvent::finished ? no_gain : learning.ceiling, tally.work,
            tally.conflicts};
}

}  // namespace bt::search
