#include "python/native/constraints/constraint_model.hpp"

namespace bt::python {

cp::Model& unsearched(ConstraintModel& self) {
    if (self.searches != 0)
        throw_python(PyExc_RuntimeError,
                     "a model cannot change while it is being searched; finish or close the "
                     "iterator from solutions() first");
    return self.model;
}

Linear linear_in(const ConstraintModel& self, Expression expression) {
    return in_atoms(std::move(expression), self.atoms).linear;
}

std::vector<Linear> linears_in(const ConstraintModel& self, py::handle items) {
    std::vector<Linear> linears;
    for (const py::handle item : items) linears.push_back(linear_in(self, expression_of(item)));
    return linears;
}

std::vector<Value> constants_of(py::handle items) {
    std::vector<Value> constants;
    for (const py::handle item : items) constants.push_back(constant_of(item));
    return constants;
}

cp::Ints variables_of(ConstraintModel& self, const std::vector<Linear>& linears,
                      std::vector<cp::Bool>& defined) {
    cp::Ints variables;
    for (const Linear& linear : linears)
        variables.push_back(self.translation.variable_of(linear, defined));
    return variables;
}

}  // namespace bt::python
