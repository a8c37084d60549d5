// What btsolve.Model and the functions of expressions call.
#include "python/native/constraints/bindings.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "python/native/constraints/constraint_model.hpp"
#include "python/native/constraints/expression_type.hpp"
#include "python/native/constraints/globals.hpp"
#include "python/native/constraints/names.hpp"
#include "python/native/constraints/saving.hpp"
#include "python/native/constraints/scheduling.hpp"

namespace bt::python {
namespace {

void declare_variables(ConstraintModel& self, py::handle name, std::size_t count,
                       py::handle lengths, py::handle min, py::handle max, py::handle values,
                       bool are_booleans) {
    const cp::Range domain{min.is_none() ? -cp::unbounded : constant_of(min),
                           max.is_none() ? cp::unbounded : constant_of(max)};
    if (domain.first > domain.second)
        throw_python(PyExc_ValueError,
                     "a variable from " + brief(min) + " to " + brief(max) + " has no values");
    const std::string shown_name(utf8_of(name));
    const std::vector<std::uint64_t> shape = unsigned_list_of(lengths);
    std::vector<cp::Range> ranges;
    for (const Value value : constants_of(values)) ranges.emplace_back(value, value);

    cp::Model& model = unsearched(self);
    cp::Ints variables;
    while (variables.size() < count) {
        variables.push_back(model.hidden(domain.first, domain.second, cp::Model::Role::decision));
        if (!ranges.empty()) model.restrict_domain(variables.back(), ranges);
    }
    model.show(shown_name, variables, {shape.begin(), shape.end()}, are_booleans);
}

void add_condition(ConstraintModel& self, py::handle condition, py::handle label) {
    const Linear linear = linear_in(self, condition_of(condition));
    unsearched(self);
    self.translation.require(linear, utf8_of(label));
}

void add_global(ConstraintModel& self, py::handle name, py::handle lists, py::handle numbers,
                py::handle condition, py::handle label) {
    const Linear premise = linear_in(self, condition_of(condition));
    std::vector<std::vector<Linear>> linears;
    for (const py::handle list : lists) linears.push_back(linears_in(self, list));
    std::vector<std::vector<Value>> constants;
    for (const py::handle list : numbers) constants.push_back(constants_of(list));

    cp::Model& model = unsearched(self);
    std::vector<cp::Bool> defined;
    std::vector<cp::Ints> variables;
    variables.reserve(linears.size());
    for (const auto& list : linears) variables.push_back(variables_of(self, list, defined));
    const cp::Bool applies = self.translation.truth_of(premise);
    model.add_if(applies, global_constraint(utf8_of(name), variables, constants), utf8_of(label));
    if (!defined.empty()) model.add_if(applies, cp::all_of(defined), utf8_of(label));
}

// Whole numbers that large are the user's own doing, but a float such as 1 / 3 brings them unseen.
void require_exact_objective(const Translation& translation, const Linear& linear) {
    const auto is_too_large = [&](const Linear& sum) {
        const auto [least, most] = translation.range_of(sum);
        return std::max(-least, most) >= cp::largest_value;
    };
    const auto is_unbounded = [&](Term term) { return is_too_large(Linear::of_atom(term.atom)); };
    if (is_too_large(linear) && std::ranges::none_of(linear.terms(), is_unbounded))
        throw_python(PyExc_ValueError,
                     "the objective could have more than 18 digits, with its decimal places; round "
                     "its numbers, as with round(cost, 4)");
}

void set_objective(ConstraintModel& self, py::handle objective, bool minimizes, bool is_first) {
    const Expression expression = decimal_expression_of(objective);
    const Linear linear = linear_in(self, expression);
    const auto places = static_cast<unsigned>(expression.decimal_places);
    cp::Model& model = unsearched(self);
    if (is_first && self.objective_rules_out_values)
        throw_python(PyExc_ValueError,
                     "the objective cannot be replaced: it has ruled out the values for which its "
                     "division or index fails; make a new model");
    std::vector<cp::Bool> defined;
    const cp::Sum sum = self.translation.sum_of(linear, defined);
    if (places != 0) require_exact_objective(self.translation, linear);
    if (is_first) {
        minimizes ? model.minimize(sum, places) : model.maximize(sum, places);
    } else {
        minimizes ? model.then_minimize(sum, places) : model.then_maximize(sum, places);
    }
    for (const cp::Bool condition : defined) model.add(condition, objective_label);
    self.objective_rules_out_values |= !defined.empty();
}

void assume(ConstraintModel& self, py::handle conditions) {
    std::vector<Linear> linears;
    for (const py::handle each : conditions) linears.push_back(linear_in(self, condition_of(each)));
    cp::Model& model = unsearched(self);
    std::vector<cp::Bool> assumptions;
    std::vector<cp::Bool> always_defined;
    for (const cp::Int truth : variables_of(self, linears, always_defined))
        assumptions.emplace_back(truth);
    model.assume(std::move(assumptions));
}

void add_phase(ConstraintModel& self, py::handle items, int pick, int first) {
    const std::vector<Linear> linears = linears_in(self, items);
    cp::Model& model = unsearched(self);
    std::vector<cp::Bool> defined;
    model.branch(variables_of(self, linears, defined), static_cast<cp::Pick>(pick),
                 static_cast<cp::Try>(first));
}

void add_hint(ConstraintModel& self, py::handle variable, py::handle value) {
    const Linear linear = linear_in(self, expression_of(variable));
    const Value hinted = constant_of(value);
    cp::Model& model = unsearched(self);
    std::vector<cp::Bool> defined;
    model.hint(self.translation.variable_of(linear, defined), hinted);
}

py::object evaluate_expression(py::handle object, py::handle identity, const py::bytes& packed) {
    const Expression expression = decimal_expression_of(object);
    if (expression.atoms != nullptr && expression.atoms->identity != unsigned_of(identity))
        throw_python(PyExc_ValueError, "this solution is of another model");
    const Atoms none;
    const Atoms& atoms = expression.atoms != nullptr ? *expression.atoms : none;
    const std::string_view bytes = packed;
    // The bytes of a Python object are aligned as its header is.
    const std::optional<Value> value = atoms.evaluate(
        expression.linear, atoms.own_values({reinterpret_cast<const Value*>(bytes.data()),
                                             bytes.size() / sizeof(Value)}));
    if (!value)
        throw_python(PyExc_ValueError,
                     brief(object) +
                         " has no value in this solution: it divides by zero, has a negative "
                         "exponent, or looks outside a list");
    if (expression.is_condition) return py::bool_(*value != 0);
    return number_object({*value, expression.decimal_places});
}

// Whether they are the same sum of the same atoms, written in the same order.
bool is_same(py::handle first, py::handle second) {
    const Expression a = decimal_expression_of(first);
    const Expression b = decimal_expression_of(second);
    const auto pair_of = [](Term term) { return std::pair(term.coefficient, term.atom); };
    return a.atoms == b.atoms && a.decimal_places == b.decimal_places &&
           a.linear.constant() == b.linear.constant() &&
           std::ranges::equal(a.linear.terms(), b.linear.terms(), {}, pair_of, pair_of);
}

py::object make_function(py::handle name, py::handle items, py::handle numbers) {
    constexpr std::array<std::pair<std::string_view, Operation>, 9> functions{
        {{"maximum", Operation::maximum},
         {"minimum", Operation::minimum},
         {"element", Operation::element},
         {"member", Operation::member},
         {"all_of", Operation::all},
         {"any_of", Operation::any},
         {"odd_number_of", Operation::parity},
         {"at_most_one", Operation::at_most_one},
         {"exactly_one", Operation::exactly_one}}};
    for (const auto& [its_name, operation] : functions) {
        if (its_name != utf8_of(name)) continue;
        const std::size_t first_decimal =
            operation == Operation::element || operation == Operation::member ? 1 : 0;
        std::vector<Expression> operands;
        bool has_only_booleans = true;  // after the first, which is an element's position
        for (const py::handle item : items) {
            has_only_booleans &= operands.empty() || is_boolean(item);
            operands.push_back(operation >= Operation::all       ? condition_of(item)
                               : operands.size() < first_decimal ? expression_of(item)
                                                                 : decimal_expression_of(item));
        }
        if (operands.size() < (operation == Operation::element ? 2 : 1) &&
            operation < Operation::all)
            throw_python(PyExc_ValueError, std::string(its_name) + " needs at least one item");
        const int places = align_decimals(std::span(operands).subspan(first_decimal));
        Expression result = function_of(operation, operands, constants_of(numbers));
        result.decimal_places = places;
        if (operation == Operation::element) result.is_condition = has_only_booleans;
        return expression_object(std::move(result));
    }
    throw_python(PyExc_ValueError, "unknown function " + brief(name));
}

}  // namespace

void add_constraints(py::module_& module) {
    module.attr("Expression") = make_expression_type();
    module.def("function", make_function).def("evaluate", evaluate_expression);
    module.def("is_boolean", is_boolean).def("is_same", is_same);
    py::class_<ConstraintModel, SharedModel> model(module, "ConstraintModel");
    add_names(model);
    add_scheduling(model);
    add_saving(module, model);
    model
        .def(py::init([](py::handle identity) {
            return std::make_shared<ConstraintModel>(unsigned_of(identity));
        }))
        .def("copy",
             [](const ConstraintModel& self) { return std::make_shared<ConstraintModel>(self); })
        .def("declare", declare_variables)
        .def("add", add_condition)
        .def("add_global", add_global)
        .def("set_objective", set_objective)
        .def("assume", assume)
        .def("branch", add_phase)
        .def("hint", add_hint)
        .def("follow_branching", [](ConstraintModel& self) { unsearched(self).follow_branching(); })
        .def("explain_infeasibility",
             [](ConstraintModel& self) { unsearched(self).explain_infeasibility(); });
}

}  // namespace bt::python
