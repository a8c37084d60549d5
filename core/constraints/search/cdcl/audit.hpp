// Holds what a search learns against solutions that are known.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

class Audit {
public:
    // The solutions are of the presolved model. It throws if propagation refuses one.
    Audit(const CompiledModel& model, std::span<const std::vector<VariableValue>> solutions);

    // Throws std::logic_error if the clause rules out one that has at least this gain.
    void check(const Store& store, std::span<const Literal> clause, Value least_gain) const;

private:
    std::optional<View> gain_;
    std::vector<std::vector<Value>> bounds_;
};

}  // namespace bt::cp
