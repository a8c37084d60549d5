#include "constraints/learning/learner.hpp"

#include <algorithm>
#include <stdexcept>

#include "constraints/learning/neighbourhood_learner.hpp"
#include "constraints/learning/whole_learner.hpp"

namespace bt::cp {

Learner::Learner(const PlainFace& face, const bt_learner_setup& setup)
    : face_(face),
      setup_(setup),
      gain_(face.model().gain()),
      search_(face, *setup.shared, Random(setup.seed).next() + 2 * setup.stream + setup.scope) {}

Literal Learner::beating(Gain gain) const {
    return gain == no_gain || !gain_ ? always : *gain_ >= clamped(Wide{gain} + 1);
}

bool Learner::is_out_of(const Effort& limit) const {
    const Effort effort = search_.effort();
    return effort.work >= limit.work || effort.nodes >= limit.nodes ||
           (gains::attention_of(*setup_.shared) & BT_ATTENTION_STOP) != 0;
}

std::uint32_t Learner::run(bt_learning& learning, bt_tally& tally) {
    const auto after = [](std::uint64_t done, std::uint64_t more) {
        return done + std::min(more, UINT64_MAX - done);
    };
    const Effort start = search_.effort();
    const Effort limit{after(start.work, learning.work), after(start.nodes, learning.nodes)};
    search_.set_memory(learning.memory);
    Gain ceiling = learning.ceiling;
    const Event event = search(limit, ceiling);
    if (event == Event::solution) tally.gain = take_solution();
    learning.ceiling = std::min(learning.ceiling, std::max(ceiling, level()));

    const Effort now = search_.effort();
    tally.work = now.work - reported_.work;
    tally.nodes = now.nodes - reported_.nodes;
    tally.conflicts = now.conflicts - reported_.conflicts;
    tally.restarts = now.restarts - reported_.restarts;
    tally.clauses = now.clauses - reported_.clauses;
    tally.propagations = now.propagations - reported_.propagations;
    tally.depth = search_.greatest_depth();
    reported_ = now;
    learning.held = search_.bytes();
    return event == Event::solution  ? std::uint32_t{BT_DIVE_SOLUTION}
           : event == Event::refuted ? std::uint32_t{BT_DIVE_FINISHED}
                                     : std::uint32_t{BT_DIVE_PAUSED};
}

Gain Learner::take_solution() {
    Engine& engine = search_.engine();
    const std::span<const Value> bounds =
        engine.cells().first(2 * std::size_t{engine.network().variables});
    solution_ = face_.words_of(bounds);
    search_.targets().take_best(bounds);
    engine.charge(solution_.size());
    if (!gain_) return 0;
    if (setup_.optimises && !face_.lists_solutions()) own_level_ = engine.min(*gain_);
    return engine.min(*gain_);
}

void Learner::guide(std::span<const std::uint64_t> solution) {
    if (search_.is_refuted()) return;
    search_.targets().take_best(face_.bounds_of(face_.assignment_in(solution)));
    search_.engine().charge(solution.size());
}

std::unique_ptr<Learner> make_learner(const PlainFace& face, const bt_learner_setup& setup) {
    if (setup.scope == BT_LEARN_NEIGHBOURHOODS)
        return std::make_unique<NeighbourhoodLearner>(face, setup);
    return std::make_unique<WholeLearner>(face, setup, face.model().description().known_solutions);
}

}  // namespace bt::cp
