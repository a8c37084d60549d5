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
      search_(face, *setup.shared, Random(setup.seed).next() + 2 * setup.stream + setup.scope),
      finder_(face) {}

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
    Event event = Event::paused;
    // A path may cost more than the next solution does, so a run of them is given only now and
    // then.
    const auto is_due = [&] {
        return holds_solution() &&
               (!setup_.optimises || face_.lists_solutions() || learning.work == 0 ||
                event == Event::refuted || search_.effort().work >= give_at_);
    };
    while (!is_due() && learning.work != 0) {
        Gain ceiling = learning.ceiling;
        event = search(limit, ceiling);
        if (event == Event::solution) hold_solution();
        learning.ceiling = std::min(learning.ceiling, std::max(ceiling, level()));
        if (event != Event::solution) break;
    }
    const std::uint32_t result = is_due()                  ? give_solution(tally)
                                 : event == Event::refuted ? std::uint32_t{BT_DIVE_FINISHED}
                                                           : std::uint32_t{BT_DIVE_PAUSED};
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
    return result;
}

void Learner::hold_solution() {
    const Engine& engine = search_.engine();
    const std::span<const Value> bounds =
        engine.cells().first(2 * std::size_t{engine.network().variables});
    held_.assign(bounds.begin(), bounds.begin() + face_.model().model_vars());
    search_.targets().take_best(bounds);
    if (gain_ && setup_.optimises && !face_.lists_solutions()) own_level_ = engine.min(*gain_);
}

std::uint32_t Learner::give_solution(bt_tally& tally) {
    const std::uint64_t before = finder_.engine().work();
    path_ = finder_.path_to(held_);
    tally.gain = gain_ ? held_[gain_->var] + gain_->offset : 0;
    held_.clear();
    const std::uint64_t cost = finder_.engine().work() - before + 200 * path_.size();
    search_.engine().charge(cost);
    give_at_ = search_.effort().work + 8 * cost;
    return BT_DIVE_SOLUTION;
}

void Learner::guide(std::span<const std::uint64_t> path) {
    if (holds_solution() || search_.is_refuted()) return;
    const std::uint64_t before = finder_.engine().work();
    finder_.restart();
    for (const std::uint64_t position : path) {
        const Offer* offer = finder_.offer();
        if (offer == nullptr || position >= offer->intervals.size() || !finder_.take(position))
            throw std::logic_error("the best solution does not fit this model");
    }
    if (face_.find_completion(finder_.engine()))
        search_.targets().take_best(finder_.engine().cells().first(face_.model().model_vars()));
    search_.engine().charge(finder_.engine().work() - before);
}

std::unique_ptr<Learner> make_learner(const PlainFace& face, const bt_learner_setup& setup) {
    if (setup.scope == BT_LEARN_NEIGHBOURHOODS)
        return std::make_unique<NeighbourhoodLearner>(face, setup);
    return std::make_unique<WholeLearner>(face, setup, face.model().description().known_solutions);
}

}  // namespace bt::cp
