#include "constraints/search/cdcl/audit.hpp"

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
            const View x = known.variable;
            return engine.set(x >= known.value, Cause{}) && engine.set(x <= known.value, Cause{});
        };
        if (has_root) engine.open_level();
        if (!has_root || !std::ranges::all_of(solution, holds) || !engine.propagate())
            throw std::logic_error("propagation rules out a known solution");
        bounds_.emplace_back(engine.bounds().begin(), engine.bounds().end());
        engine.backtrack(0);
    }
}

void Audit::check(const Store& store, std::span<const Literal> clause, Value least_gain) const {
    for (const std::vector<Value>& bounds : bounds_) {
        const auto is_false = [&](Literal literal) {
            const auto [relation, var, value] = Decision::meaning_of(literal, store);
            const Value least = bounds[var];
            const Value most = -bounds[var ^ 1];
            return relation == Decision::at_least ? most < value
                   : relation == Decision::equal  ? value < least || most < value
                                                  : least == value && most == value;
        };
        if ((!gain_ || bounds[gain_->var] + gain_->offset >= least_gain) &&
            std::ranges::all_of(clause, is_false))
            throw std::logic_error(
                "a learnt clause of " + std::to_string(clause.size()) +
                " literals rules out a known solution, so some reason is too weak");
    }
}

}  // namespace bt::cp
