#include "constraints/search/local/construction.hpp"

#include <algorithm>
#include <queue>

#include "constraints/search/local/shelf_packing.hpp"

namespace bt::cp {
namespace {

// Each value in turn goes to the variable that has the least room above it.
void add_different_values(std::vector<View> variables, const Store& root,
                          std::vector<VariableValue>& values) {
    std::ranges::stable_sort(variables, {}, [&](View x) { return root.min(x); });
    std::priority_queue<std::pair<Value, std::size_t>, std::vector<std::pair<Value, std::size_t>>,
                        std::greater<>>
        waiting;
    Value value = 0;
    for (std::size_t next = 0; next < variables.size() || !waiting.empty(); ++value) {
        if (waiting.empty()) value = root.min(variables[next]);
        for (; next < variables.size() && root.min(variables[next]) <= value; ++next)
            waiting.emplace(root.max(variables[next]), next);
        values.push_back({variables[waiting.top().second], value});
        waiting.pop();
    }
}

constexpr std::size_t many = 300;

const Circuit* long_circuit(const Statement& statement) {
    const auto* circuit = std::get_if<Circuit>(&statement.kind);
    return circuit != nullptr && circuit->successors.size() >= many ? circuit : nullptr;
}

const std::vector<View>* many_different(const Statement& statement) {
    const auto* different = std::get_if<AllDifferent>(&statement.kind);
    const auto* inverse = std::get_if<Inverse>(&statement.kind);
    const std::vector<View>* variables = different != nullptr ? &different->variables
                                         : inverse != nullptr ? &inverse->f
                                                              : nullptr;
    return variables != nullptr && variables->size() >= many ? variables : nullptr;
}

}  // namespace

double Construction::weight_for(const CompiledModel& model) {
    const auto is_known = [](const Statement& statement) {
        return std::holds_alternative<NoOverlap>(statement.kind) ||
               many_different(statement) != nullptr || long_circuit(statement) != nullptr;
    };
    return model.description().fleets.empty() &&
                   std::ranges::any_of(model.presolved().statements, is_known)
               ? 10
               : 0;
}

void Construction::step() {
    std::vector<VariableValue> values;
    for (const Statement& statement : model_.presolved().statements) {
        if (!statement.enforcement.is_unconditional()) continue;
        if (const auto* boxes = std::get_if<NoOverlap>(&statement.kind))
            hint_shelves(*boxes, solver_.engine(), values);
        if (const std::vector<View>* variables = many_different(statement))
            add_different_values(*variables, solver_.engine(), values);
        if (const Circuit* circuit = long_circuit(statement)) {
            for (std::size_t node = 0; const View next : circuit->successors)
                values.push_back({next, as_value(++node % circuit->successors.size())});
        }
    }
    if (!values.empty()) propose(values);
    give_up();
}

}  // namespace bt::cp
