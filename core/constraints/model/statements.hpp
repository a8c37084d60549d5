// What presolve and the searches ask of a statement, and the statements that they make.
#pragma once

#include <optional>
#include <vector>

#include "constraints/engine/lists.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

// Its terms, and its condition. A constant is none.
template <class Visit>
void for_each_variable(const Statement& statement, const Visit& visit) {
    if (statement.enforcement.condition.var > 1) visit(statement.enforcement.condition.var);
    for_each_term(statement.kind, [&](View x) {
        if (x.var > 1) visit(x.var);
    });
}

// By the index of a variable: the statements that have it, once for each time that they do.
Lists<std::uint32_t> occurrences_in(const Formulation& model);
// By the index of a variable: whether it must stay in the model.
std::vector<bool> kept_variables(const Formulation& model);
// By number. Those past the end of the list stay.
void erase_statements(Formulation& model, const std::vector<bool>& is_erased);

// Every sum of its terms, and each bound, fits in a Value with room to spare.
bool has_small_numbers(const Formulation& model, const Statement& statement);

inline Value width_of(const Formulation& model, Var var) {
    return model.domains[var >> 1].second - model.domains[var >> 1].first + 1;
}
// A variable of two values is a Boolean. A signed one is true when it has its greater value.
inline bool is_boolean(const Formulation& model, Var var) { return width_of(model, var) == 2; }
inline Literal truth_in(const Formulation& model, Var boolean) {
    return {boolean, model.bounds_of({boolean}).second};
}
// Whether the literal is the truth of a Boolean.
inline bool is_open(const Formulation& model, Literal literal) {
    return is_boolean(model, literal.var) && literal == truth_in(model, literal.var);
}

// The equation, if the statement is one that must always hold.
const Comparison* equation_in(const Statement& statement);
Statement equating(View x, View y, Source source);
// The values are in order.
InSet among(View x, std::span<const Value> values);

// Signed Booleans, in order. At most one is true.
struct Choice {
    std::vector<Var> booleans;
    bool needs_one = false;
};

// It has no Booleans unless the statement says that of them.
Choice choice_in(const Formulation& model, const Statement& statement);

// The view that the statement gives a value to, if it is a function that must always hold.
const View* result_of(const Statement& statement);
// The one value of the variable that meets the statement, if there is one, when the others have
// these. The statement has the variable once: as its result, as the condition of its reification,
// or in an equation with small numbers.
std::optional<Value> solve_for(Var var, const Statement& statement, const Valuation& value);
bool is_met(const Statement& statement, const Valuation& value);

inline void assign(Assignment& values, View x, Value value) {
    values[x.var >> 1] = (x.var & 1) != 0 ? x.offset - value : value - x.offset;
}

}  // namespace bt::cp
