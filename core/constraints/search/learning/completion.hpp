// From the values of some variables to a whole solution that has them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "constraints/search/compiled_model.hpp"
#include "constraints/search/learning/assuming_solver.hpp"

namespace bt::cp {

// One thread at a time uses it.
class Completion {
public:
    explicit Completion(const CompiledModel& model)
        : model_(model), engine_(model.plain().network, false) {}

    struct Outcome {
        Words solution;     // empty if none was found within the work
        std::string fault;  // then, why not
    };
    // The values are of the author's variables.
    Outcome complete(std::span<const VariableValue> values, std::uint64_t most_work);
    // Empty unless it soon finds a solution that has all the model's hints.
    Words complete_hints(std::uint64_t most_work);

private:
    // The fault, if they fail.
    std::string propagate(std::span<const VariableValue> values);
    Outcome search(std::span<const VariableValue> values, std::uint64_t most_work);
    std::string fault_in_core(std::span<const VariableValue> values);

    const CompiledModel& model_;
    Engine engine_;
    std::optional<AssumingSolver> solver_;  // made when propagation first leaves a variable open
};

}  // namespace bt::cp
