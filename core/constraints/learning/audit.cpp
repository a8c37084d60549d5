#include "constraints/learning/audit.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace bt::cp {

Audit::Audit(const CompiledModel& model, std::span<const std::vector<VariableValue>> solutions)
    : gain_(model.gain()) {
    if (solutions.empty()) return;
    const Network& network = model.learning();
    Engine engine(network, false);
    const bool has_root = engine.start();
    for (const std::vector<VariableValue>& solution : solutions) {
        const auto holds = [&](VariableValue known) {
            const View x = model.resolve(known.variable);
            return engine.set(x >= known.value, Cause{}) && engine.set(x <= known.value, Cause{});
        };
        if (has_root) engine.open_level();
        if (!has_root || !std::ranges::all_of(solution, holds) || !engine.propagate())
            throw std::logic_error("propagation rules out a known solution");
        const std::span<const Value> bounds =
            engine.cells().first(2 * std::size_t{network.variables});
        bounds_.emplace_back(bounds.begin(), bounds.end());
        engine.backtrack(0);
    }
}

void Audit::check(std::span<const Literal> clause, Value least_gain) const {
    for (const std::vector<Value>& bounds : bounds_) {
        const auto is_false = [&](Literal literal) {
            return bounds[literal.var ^ 1] > -literal.bound;
        };
        if ((!gain_ || bounds[gain_->var] + gain_->offset >= least_gain) &&
            std::ranges::all_of(clause, is_false))
            throw std::logic_error(
                "a learnt clause of " + std::to_string(clause.size()) +
                " literals rules out a known solution, so some reason is too weak");
    }
}

}  // namespace bt::cp
