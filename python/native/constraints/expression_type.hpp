// btsolve.Expression. Its operators are CPython's own slots, for with pybind11's dispatch it takes
// 1.6 to 3.4 times as long to state clauses, disjunctions and sums.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "python/native/constraints/atoms.hpp"
#include "python/native/objects.hpp"

namespace bt::python {

struct Expression {
    std::shared_ptr<Atoms> atoms;  // null for a constant
    Linear linear;
    bool is_condition = false;  // or a Boolean that is looked up in a list, which may have no value
    int decimal_places = 0;     // its value is that of `linear` over 10 to this power
};

py::object make_expression_type();

py::object expression_object(Expression expression);

// Of an Expression, a whole number or a truth value. Anything else raises TypeError.
Expression expression_of(py::handle object);
// The same, but it may have a fraction. A number is read as it prints.
Expression decimal_expression_of(py::handle object);
// Gives them all the decimal places of the one that has most, and returns those.
int align_decimals(std::span<Expression> expressions);
Expression condition_of(py::handle object);
Value constant_of(py::handle object);
// A condition, True or False; and not a number that happens to be 0 or 1.
bool is_boolean(py::handle object);

// Raises ValueError unless it is a constant, or of this model, or of one that pickle has parted
// from this since its variables were declared.
Expression in_atoms(Expression expression, const std::shared_ptr<Atoms>& atoms);

Expression function_of(Operation operation, const std::vector<Expression>& operands,
                       std::vector<Value> numbers = {});

}  // namespace bt::python
