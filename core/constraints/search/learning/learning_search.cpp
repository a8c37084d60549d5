#include "constraints/search/learning/learning_search.hpp"

#include <algorithm>

namespace bt::cp {

LearningSearch::LearningSearch(const CompiledModel& model, const bt_search_setup& setup,
                               std::uint64_t salt)
    : model_(model),
      setup_(setup),
      gain_(model.gain()),
      solver_(model, *setup.shared, Random(setup.seed).next() + 2 * setup.stream + salt) {}

Literal LearningSearch::beating(Gain gain) const {
    return gain == no_gain || !gain_ ? always : *gain_ >= clamped(Wide{gain} + 1);
}

void LearningSearch::use_dominance() {
    if (const auto& breakers = model_.symmetry_breakers(); !breakers.empty()) {
        solver_.grow([&](Builder& builder) {
            for (const SymmetryBreaker& breaker : breakers) breaker.post(builder);
            return std::vector<View>();
        });
    }
    const Lists<Literal>& clauses = model_.dominance();
    for (std::size_t index = 0; index < clauses.size(); ++index)
        solver_.add_clause({clauses[index].begin(), clauses[index].end()}, 0);
}

bool LearningSearch::is_out_of(const Effort& limit) const {
    const Effort effort = solver_.effort();
    return effort.work >= limit.work || effort.nodes >= limit.nodes ||
           (gains::attention_of(*setup_.shared) & BT_ATTENTION_STOP) != 0;
}

std::uint32_t LearningSearch::run(bt_slice& slice, bt_tally& tally) {
    const auto after = [](std::uint64_t done, std::uint64_t more) {
        return done + std::min(more, UINT64_MAX - done);
    };
    const Effort start = solver_.effort();
    const Effort limit{after(start.work, slice.work), after(start.nodes, slice.nodes)};
    solver_.set_memory(slice.memory);
    Gain ceiling = slice.ceiling;
    const Event event = search(limit, ceiling);
    if (event == Event::solution) tally.gain = take_solution();
    slice.ceiling = std::min(slice.ceiling, std::max(ceiling, level()));

    const Effort now = solver_.effort();
    tally.work = now.work - reported_.work;
    tally.nodes = now.nodes - reported_.nodes;
    tally.conflicts = now.conflicts - reported_.conflicts;
    tally.restarts = now.restarts - reported_.restarts;
    tally.clauses = now.clauses - reported_.clauses;
    tally.propagations = now.propagations - reported_.propagations;
    tally.depth = solver_.greatest_depth();
    reported_ = now;
    slice.held = solver_.bytes();
    slice.promise = promise();
    return event == Event::solution  ? std::uint32_t{BT_DIVE_SOLUTION}
           : event == Event::refuted ? std::uint32_t{BT_DIVE_FINISHED}
                                     : std::uint32_t{BT_DIVE_PAUSED};
}

Gain LearningSearch::take_solution() {
    Engine& engine = solver_.engine();
    const std::span<const Value> bounds = engine.bounds();
    solution_ = model_.words_of(bounds);
    solver_.phases().take_best(bounds);
    engine.charge(solution_.size());
    if (!gain_) return 0;
    if (setup_.optimises && !model_.lists_solutions()) own_level_ = engine.min(*gain_);
    return engine.min(*gain_);
}

void LearningSearch::guide(std::span<const std::uint64_t> solution) {
    if (solver_.is_refuted()) return;
    solver_.phases().take_best(model_.bounds_of(model_.assignment_in(solution)));
    solver_.engine().charge(solution.size());
}

}  // namespace bt::cp
