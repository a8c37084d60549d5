// The literal that a solver decides next, in each mode of branching.
#include <algorithm>
#include <cmath>
#include <utility>

#include "constraints/search/cdcl/solver.hpp"

namespace bt::cp {
namespace {

// The variable is open.
Literal nearest_to(const Store& store, View x, Value value) {
    return value <= store.min(x) ? x <= store.min(x) : x >= std::min(value, store.max(x));
}

}  // namespace

// Once its solution is whole, the variables are fixed to it.
std::optional<Literal> CdclSolver::follow_relaxation(const BranchingMode& mode) {
    const Relaxation* solved = relaxation();
    if (solved == nullptr || !solved->has_optimum() || !solved->has_gain()) return std::nullopt;
    if (std::exchange(seen_solves_, solved->solves()) != solved->solves() || is_at_base()) {
        if (const auto decision = mode.order == BranchingMode::Order::rounding
                                      ? FractionalBranching::by_rounding(*solved, engine_, random_)
                                      : fractions_.by_pseudo_costs(*solved, engine_)) {
            seen_solves_ = 0;
            return decision;
        }
    }
    const LinearProgram& program = solved->program();
    for (; place_.column < program.variables.size(); ++place_.column) {
        const View x = program.variables[place_.column];
        if (engine_.is_fixed(x) || place_.column == program.gain) continue;
        return nearest_to(engine_, x, std::llround(solved->value(place_.column)));
    }
    return std::nullopt;
}

std::optional<Literal> CdclSolver::follow_hints(bool takes_nearest) {
    for (; place_.hint < hints_.size(); ++place_.hint) {
        const auto [x, value] = hints_[place_.hint];
        if (engine_.is_fixed(x)) continue;
        if (takes_nearest) return nearest_to(engine_, x, value);
        if (engine_.contains(x, value)) return towards(x, value);
    }
    return std::nullopt;
}

std::optional<Literal> CdclSolver::follow_activity(BranchingMode::Values values) {
    const std::optional<Literal> literal = activity_.most_active();
    if (!literal) return std::nullopt;
    const View x{literal->var};
    if (values == BranchingMode::Values::cheap && x.var < is_costly_.size() &&
        (is_costly_[x.var] || is_costly_[x.var ^ 1]))
        return is_costly_[x.var] ? ~*literal : *literal;
    const Value phase =
        values >= BranchingMode::Values::best ? phases_.target(x) : phases_.saved(x);
    return phase >= literal->bound ? *literal : ~*literal;
}

std::optional<Literal> CdclSolver::choose(const BranchingMode& mode) {
    using enum BranchingMode::Order;
    const std::optional<Literal> first = mode.follows_relaxation() ? follow_relaxation(mode)
                                         : mode.order >= hints ? follow_hints(mode.order != hints)
                                         : mode.order == choices
                                             ? choices_.choose(engine_, place_.choice)
                                             : std::nullopt;
    if (first) return first;
    if (mode.order == activity || mode.order >= near_hints_then_activity) {
        if (const auto decision = follow_activity(mode.values)) return decision;
    }
    if (place_.task.first_open < model_.tasks().tasks.size()) {
        const auto preference = [&](View x) { return phase_of(x, mode.values); };
        if (const auto decision = next_in_time(model_.tasks(), engine_, place_.task, preference))
            return decision;
    }
    if (!branching_.advance(engine_, place_.cursor)) return std::nullopt;
    const Phase& phase = branching_.phases()[place_.cursor.phase];
    uses_weights_ |= phase.pick == Pick::most_failures;
    const bool has_failed = effort_.conflicts != 0;
    if (phase.pick != Pick::in_order)
        engine_.charge(branching_.scanned(place_.cursor, has_failed).size());
    const Selection selection =
        branching_.select(engine_, place_.cursor, weights_, random_, has_failed);
    // A task starts as early as it can, wherever it was before.
    if (const std::optional<Value> value = phase_of(selection.variable, mode.values);
        value && mode.values != BranchingMode::Values::saved &&
        !activity_.is_left_out(selection.variable.var) &&
        engine_.contains(selection.variable, *value))
        return towards(selection.variable, *value);
    const std::optional<Literal> decision = decide(engine_, selection, random_).literal_in(engine_);
    assert(decision);  // it tries a value only if that can be removed
    return decision;
}

std::optional<Value> CdclSolver::phase_of(View x, BranchingMode::Values values) const {
    if (values == BranchingMode::Values::model) return std::nullopt;
    if (values == BranchingMode::Values::saved) return phases_.saved(x);
    return phases_.has_best() ? std::optional(phases_.best(x)) : std::nullopt;
}

// The variable is open, and may have the value.
Literal CdclSolver::towards(View x, Value value) {
    if (value == engine_.min(x)) return x <= value;
    const Var equality = engine_.make_equality(x, value);
    return equality != 0 ? truth_of(equality) : x >= value;
}

}  // namespace bt::cp
