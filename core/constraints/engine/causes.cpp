// What the engine says of a change or a contradiction: its reason, and where it came from.
#include "constraints/engine/engine.hpp"

namespace bt::cp {

void Engine::explain(std::size_t position, Value bound, std::vector<Literal>& literals) {
    const Change& change = trail_[position];
    Explanation why(*this, position, literals);
    if (change.cause.removes_old_bound || change.cause.kind == Cause::holes)
        why.add({change.var, change.old_bound});
    if (change.cause.kind != Cause::holes) return explain(change.cause, {change.var, bound}, why);
    for (Value value = change.old_bound; value < bound; ++value)
        why.add_not_equal({change.var}, value);
}

void Engine::explain_conflict(std::vector<Literal>& literals) {
    Explanation why(*this, trail_.size(), literals);
    explain(conflict_.cause, conflict_.literal, why);
    if (conflict_.is_removal) {
        why.add_equal({conflict_.literal.var}, conflict_.literal.bound);
    } else {
        why.add(~conflict_.literal);
    }
}

void Engine::explain(Cause cause, Literal literal, Explanation& why) {
    const Var var = cause.index;
    switch (cause.kind) {
        case Cause::trigger: {
            const Trigger& trigger = network_->triggers.at_place(cause.detail);
            why.add({var, trigger.threshold});
            if (trigger.kind == Trigger::bound && trigger.other != 0)
                why.add({trigger.other, literal.bound - trigger.value});
            return;
        }
        case Cause::edge: {
            const Edge& edge = network_->edges.at_place(cause.detail);
            why.add({var, literal.bound - edge.gap});
            if (edge.condition_var != 0) why.add(edge.condition());
            return;
        }
        case Cause::edge_refuted: {
            const Edge& edge = network_->edges.at_place(cause.detail);
            const Value most = why.max({edge.to});
            why.add(View{edge.to} <= most);
            why.add({var, most + 1 - edge.gap});
            return;
        }
        case Cause::domain: {
            const Value positive = value_sets_[var >> 1].base + cause.detail;
            const Value value = (var & 1) != 0 ? -positive : positive;
            if (why.min({var}) > value) return why.add({var, value + 1});
            why.add({var, value});
            why.add(View{var} <= value);
            return;
        }
        case Cause::lazy_equality: return why.add(truth_of(var));
        case Cause::propagator:
            work_ += network_->propagators[cause.index].traits.cost;
            return network_->propagators[cause.index].propagator->explain(why, literal,
                                                                          cause.detail);
        case Cause::stored:
            for (std::size_t index = 0; index < cause.index; ++index)
                why.add(stored_[cause.detail + index]);
            return;
        case Cause::watched_clause: return clauses_->explain(cause.detail, why);
        case Cause::decision:
        case Cause::holes:
        case Cause::model_clause:  // a store that learns watches them
            return;
    }
}

Source Engine::conflict_source() const {
    if (network_->failure) return *network_->failure;
    if (running_ != Queue::none) return network_->propagators[running_].source;
    const Cause cause = conflict_.cause;
    if (cause.kind == Cause::trigger) return network_->triggers.at_place(cause.detail).source;
    if (cause.kind == Cause::edge) return network_->edge_sources.at_place(cause.detail);
    if (cause.kind == Cause::propagator) return network_->propagators[cause.index].source;
    return cause.kind == Cause::model_clause ? network_->clause_sources[cause.detail] : no_source;
}

std::vector<std::uint32_t>& Engine::conflict_variables() {
    const Cause cause = conflict_.cause;
    conflict_variables_.assign(1, conflict_.literal.var >> 1);
    if (running_ != Queue::none) {
        const std::span<const std::uint32_t> scope = network_->scopes[running_];
        conflict_variables_.assign(scope.begin(), scope.end());
    } else if (cause.kind == Cause::model_clause) {
        for (const Literal literal : network_->clauses[cause.detail])
            conflict_variables_.push_back(literal.var >> 1);
    } else if (cause.kind >= Cause::trigger && cause.kind <= Cause::lazy_equality) {
        conflict_variables_.push_back(cause.index >> 1U);
    }
    std::erase_if(conflict_variables_,
                  [&](std::uint32_t index) { return index >= network_->variables; });
    return conflict_variables_;
}

}  // namespace bt::cp
