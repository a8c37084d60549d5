// The solutions of a small formulation, by backtracking over the definitions of its statements.
// Another test holds those to definitions of its own.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp::testing {

using Solutions = std::multiset<std::vector<Value>>;

inline Solutions solutions_of(const Formulation& model) {
    std::vector<std::vector<const Statement*>> by_last_variable(model.domains.size());
    for (const Statement& statement : model.statements) {
        Var last = statement.enforcement.condition.var;
        for_each_term(statement.kind, [&](View x) { last = std::max(last, x.var); });
        by_last_variable[last >> 1].push_back(&statement);
    }
    Solutions solutions;
    std::vector<Value> values;
    const auto is_met = [&](const Statement* statement) {
        const Valuation value(values);
        const auto [var, bound] = statement->enforcement.condition;
        if (value[View{var}] >= bound) return holds(statement->kind, value);
        return !statement->enforcement.is_reified || !holds(statement->kind, value);
    };
    const auto extend = [&](const auto& self) -> void {
        const std::size_t index = values.size();
        if (index == model.domains.size()) {
            solutions.insert(values);
            return;
        }
        const auto [least, most] = model.domains[index];
        for (Value value = least; value <= most; ++value) {
            values.push_back(value);
            if (std::ranges::all_of(by_last_variable[index], is_met)) self(self);
            values.pop_back();
        }
    };
    extend(extend);
    return solutions;
}

}  // namespace bt::cp::testing
