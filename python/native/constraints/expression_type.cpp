#include "python/native/constraints/expression_type.hpp"

#include <algorithm>
#include <array>
#include <bt/decimal.hpp>
#include <bt/errors.hpp>
#include <cmath>
#include <functional>
#include <optional>

#include "python/native/errors.hpp"

namespace bt::python {
namespace {

struct ExpressionObject {
    PyObject head;
    Expression expression;
};

PyTypeObject* expression_type = nullptr;

Expression& inside(PyObject* object) {
    return reinterpret_cast<ExpressionObject*>(object)->expression;
}

bool is_plain_operand(py::handle object) {
    return Py_TYPE(object.ptr()) == expression_type || PyLong_Check(object.ptr()) != 0;
}

// NumPy's, or an Array.
bool is_array(py::handle object) {
    return !is_plain_operand(object) && py::hasattr(object, "__array_ufunc__") &&
           py::hasattr(object, "shape") && py::len(object.attr("shape")) != 0;
}

bool are_mixed(const Expression& a, const Expression& b) {
    return a.atoms != b.atoms && a.atoms != nullptr && b.atoms != nullptr;
}

// They are not mixed.
const std::shared_ptr<Atoms>& atoms_of(const Expression& a, const Expression& b) {
    return a.atoms == nullptr ? b.atoms : a.atoms;
}

// All in the atoms of one of them. Those of the first lack a variable if the other declared it
// after being unpickled.
std::vector<Expression> unmixed(const std::vector<Expression>& operands, const Expression& first,
                                const Expression& other) {
    const auto all_in = [&](const std::shared_ptr<Atoms>& atoms) {
        std::vector<Expression> moved;
        moved.reserve(operands.size());
        for (const Expression& operand : operands) moved.push_back(in_atoms(operand, atoms));
        return moved;
    };
    try {
        return all_in(first.atoms);
    } catch (const InputError&) {
        return all_in(other.atoms);
    }
}

[[noreturn]] void refuse_decimals() {
    throw_python(PyExc_ValueError,
                 "the numbers in this expression have too many digits to be computed exactly; "
                 "round them, as with round(cost, 4)");
}

Value power_of_ten(int exponent) { return Decimal{1, 0}.with_places(exponent).value(); }

Linear with_places(const Expression& expression, int places) {
    if (places == expression.decimal_places) return expression.linear;
    try {
        return expression.linear.times(power_of_ten(places - expression.decimal_places));
    } catch (const InputError&) {
        refuse_decimals();
    }
}

Expression sum_of(const Expression& a, const Expression& b, Value factor) {
    if (are_mixed(a, b)) {
        const std::vector<Expression> both = unmixed({a, b}, a, b);
        return sum_of(both[0], both[1], factor);
    }
    const int places = std::max(a.decimal_places, b.decimal_places);
    if (places == 0) return {atoms_of(a, b), a.linear.plus(b.linear, factor)};
    return {atoms_of(a, b), with_places(a, places).plus(with_places(b, places), factor), false,
            places};
}

// As in 2 * (0.5 * x), the fractions may have gone.
Expression whole(Expression expression, py::handle object) {
    if (expression.decimal_places == 0) return expression;
    const Value unit = power_of_ten(expression.decimal_places);
    const std::span<const Term> terms = expression.linear.terms();
    if (expression.linear.constant() % unit != 0 ||
        std::ranges::any_of(terms, [&](Term term) { return term.coefficient % unit != 0; }))
        throw_python(PyExc_ValueError,
                     brief(object) +
                         " is not a whole number; a fraction may be used only in an "
                         "objective or a comparison, so scale the model, as by 100");
    Linear linear(expression.linear.constant() / unit);
    for (const Term term : terms)
        linear = linear.plus(Linear::of_atom(term.atom), term.coefficient / unit);
    return {std::move(expression.atoms), std::move(linear)};
}

Expression negation_of(const Expression& condition) {
    return {condition.atoms, condition.linear.negation(), true};
}

Expression product_of_digits(const Expression& a, const Expression& b) {
    // Any other atom may have no value, which a factor of 0 does not give it.
    const auto is_variable = [&](Term term) {
        return b.atoms->list[term.atom].operation == Operation::variable;
    };
    if (a.linear.is_constant() && a.linear.constant() == 0 &&
        std::ranges::all_of(b.linear.terms(), is_variable))
        return {atoms_of(a, b), Linear()};
    if (a.linear.is_constant()) return {atoms_of(a, b), b.linear.times(a.linear.constant())};
    return b.linear.is_constant() ? product_of_digits(b, a)
                                  : function_of(Operation::product, {a, b});
}

Expression product_of(const Expression& a, const Expression& b) {
    if (are_mixed(a, b)) {
        const std::vector<Expression> both = unmixed({a, b}, a, b);
        return product_of(both[0], both[1]);
    }
    Expression product = product_of_digits(a, b);
    product.decimal_places = a.decimal_places + b.decimal_places;
    if (product.decimal_places > Decimal::max_places) refuse_decimals();
    return product;
}

Expression division_of(Operation operation, py::handle x, py::handle y) {
    Expression divisor = expression_of(y);
    if (divisor.linear.is_constant() && divisor.linear.constant() == 0)
        throw_python(PyExc_ZeroDivisionError, "integer division or modulo by zero");
    return function_of(operation, {expression_of(x), std::move(divisor)});
}

Expression power_of(py::handle base, py::handle power) {
    Expression exponent = expression_of(power);
    if (exponent.linear.is_constant() && exponent.linear.constant() < 0)
        throw_python(PyExc_ValueError, "a negative exponent does not give a whole number");
    return function_of(Operation::power, {expression_of(base), std::move(exponent)});
}

Expression comparison_of(const Expression& a, const Expression& b, int relation) {
    if (relation == Py_GT || relation == Py_GE)
        return comparison_of(b, a, relation == Py_GT ? Py_LT : Py_LE);
    Expression difference = sum_of(a, b, -1);
    if (relation == Py_LT) difference.linear = difference.linear.plus(Linear(1));
    return function_of(relation == Py_EQ   ? Operation::equal
                       : relation == Py_NE ? Operation::not_equal
                                           : Operation::at_most,
                       {std::move(difference)});
}

// A Boolean from a list, or its negation.
bool is_lookup(const Expression& expression) {
    return expression.is_condition && !expression.linear.is_constant() &&
           expression.atoms->list[expression.linear.terms()[0].atom].operation ==
               Operation::element;
}

template <class Body>
PyObject* slot_result(const Body& body) noexcept {
    try {
        return body().release().ptr();
    } catch (...) {
        set_python_error();
        return nullptr;
    }
}

py::object element_wise(const py::object& operation, py::handle a, py::handle b) {
    return called(package_attribute("_arrays", "element_wise"), operation, a, b);
}

// Beside an array, the function of this name in the module `operator` applies to each item.
PyObject* binary(PyObject* a, PyObject* b, const char* name,
                 const std::function<Expression()>& make) noexcept {
    return slot_result([&]() -> py::object {
        if (!is_array(a) && !is_array(b)) return expression_object(make());
        return element_wise(py::module_::import("operator").attr(name), a, b);
    });
}

PyObject* add_slot(PyObject* a, PyObject* b) {
    return binary(a, b, "add",
                  [=] { return sum_of(decimal_expression_of(a), decimal_expression_of(b), 1); });
}

PyObject* subtract_slot(PyObject* a, PyObject* b) {
    return binary(a, b, "sub",
                  [=] { return sum_of(decimal_expression_of(a), decimal_expression_of(b), -1); });
}

PyObject* multiply_slot(PyObject* a, PyObject* b) {
    return binary(a, b, "mul",
                  [=] { return product_of(decimal_expression_of(a), decimal_expression_of(b)); });
}

PyObject* floor_divide_slot(PyObject* a, PyObject* b) {
    return binary(a, b, "floordiv", [=] { return division_of(Operation::quotient, a, b); });
}

PyObject* remainder_slot(PyObject* a, PyObject* b) {
    return binary(a, b, "mod", [=] { return division_of(Operation::remainder, a, b); });
}

PyObject* power_slot(PyObject* a, PyObject* b, PyObject* modulus) {
    if (modulus != Py_None) Py_RETURN_NOTIMPLEMENTED;
    return binary(a, b, "pow", [=] { return power_of(a, b); });
}

template <Operation Joint>
PyObject* logic_slot(PyObject* a, PyObject* b) {
    const char* name = Joint == Operation::all ? "and_" : Joint == Operation::any ? "or_" : "xor";
    return binary(a, b, name,
                  [=] { return function_of(Joint, {condition_of(a), condition_of(b)}); });
}

PyObject* compare_slot(PyObject* a, PyObject* b, int relation) {
    if (b == Py_None) Py_RETURN_NOTIMPLEMENTED;
    constexpr std::array names{"lt", "le", "eq", "ne", "gt", "ge"};
    return binary(a, b, names.at(static_cast<std::size_t>(relation)),
                  [&] { return comparison_of(inside(a), decimal_expression_of(b), relation); });
}

template <Value Factor>
PyObject* sign_slot(PyObject* a) {
    return slot_result([=] { return expression_object(sum_of(Expression(), inside(a), Factor)); });
}

PyObject* absolute_slot(PyObject* a) {
    return slot_result([=] {
        Expression size = function_of(Operation::absolute, {inside(a)});
        size.decimal_places = inside(a).decimal_places;
        return expression_object(std::move(size));
    });
}

// The negation of a Boolean that has no value has none either.
PyObject* invert_slot(PyObject* a) {
    return slot_result([=] {
        return expression_object(negation_of(is_boolean(a) ? inside(a) : condition_of(a)));
    });
}

PyObject* implies_method(PyObject* a, PyObject* b) {
    return slot_result([=] {
        if (is_array(b)) return element_wise(package_attribute("_expressions", "implies"), a, b);
        if (!is_plain_operand(b) && py::hasattr(b, "_is_global"))
            return called(py::handle(b).attr("_under"), expression_object(condition_of(a)));
        return expression_object(
            function_of(Operation::any, {negation_of(condition_of(a)), condition_of(b)}));
    });
}

// An expression never changes, so it is its own copy.
PyObject* copy_method(PyObject* a, PyObject* /*memo*/) { return Py_NewRef(a); }

PyObject* reduce_method(PyObject* a, PyObject* /*nothing*/) {
    return slot_result([=] {
        const Expression& expression = inside(a);
        const Atoms none;
        const Atoms& atoms = expression.atoms != nullptr ? *expression.atoms : none;
        static const py::handle restore = package_attribute("_expressions", "restored").release();
        return py::make_tuple(
            restore, py::make_tuple(expression.atoms, list_of(atoms.packed(expression.linear)),
                                    expression.is_condition, expression.decimal_places));
    });
}

// A constant passes for one, since a task's size or presence may be either.
Atoms::Variable as_variable(PyObject* a) {
    const Linear& linear = inside(a).linear;
    const bool is_whole = inside(a).decimal_places == 0;
    if (is_whole && linear.is_constant())
        return {brief(a), {linear.constant(), linear.constant()}, 0};
    const Atom* atom =
        linear.terms().size() == 1 ? &inside(a).atoms->list[linear.terms()[0].atom] : nullptr;
    if (!is_whole || atom == nullptr || atom->operation != Operation::variable ||
        linear.terms()[0].coefficient != 1 || linear.constant() != 0)
        throw_python(PyExc_AttributeError,
                     brief(a) + " is no variable, so it has no name, min or max");
    return inside(a).atoms->variables[atom->variable];
}

PyObject* name_getter(PyObject* a, void* /*closure*/) {
    return slot_result([=] { return text_object(as_variable(a).name); });
}

template <Value cp::Range::* Side>
PyObject* bound_getter(PyObject* a, void* /*closure*/) {
    return slot_result([=] {
        const Value bound = as_variable(a).domain.*Side;
        return std::abs(bound) == cp::unbounded ? py::none() : py::object(py::int_(bound));
    });
}

PyObject* true_divide_slot(PyObject* /*a*/, PyObject* /*b*/) {
    PyErr_SetString(PyExc_TypeError,
                    "expressions are whole numbers, so there is no /; write x // y, which rounds "
                    "down, or multiply both sides by the divisor");
    return nullptr;
}

PyObject* index_slot(PyObject* /*a*/) {
    PyErr_SetString(PyExc_TypeError,
                    "an expression has no value until the model is solved: solution[x] gives it; "
                    "to index a list by a variable, write btsolve.element(items, x)");
    return nullptr;
}

int truth_slot(PyObject* a) {
    slot_result([=]() -> py::object {
        const py::int_ identity(inside(a).atoms != nullptr ? inside(a).atoms->identity : 0);
        const py::object error = called(package_attribute("_truth", "no_truth_value"), identity);
        PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
        return {};
    });
    return -1;
}

PyObject* repr_slot(PyObject* a) {
    return slot_result([=] {
        const Expression& expression = inside(a);
        const int places = expression.decimal_places;
        if (expression.atoms == nullptr)
            return text_object(Atoms().text(expression.linear, 0, places));
        const Atoms& atoms = *expression.atoms;
        return text_object(expression.is_condition && expression.linear.constant() != 0
                               ? '~' + atoms.text(expression.linear.negation())
                               : atoms.text(expression.linear, 0, places));
    });
}

// By identity, so that a variable can be a key of a dict although == makes a constraint.
Py_hash_t hash_slot(PyObject* a) {
    const auto checked = py::reinterpret_steal<py::object>(slot_result([] {
        static const py::handle check = package_attribute("_truth", "refuse_membership").release();
        return called(check);
    }));
    return checked ? PyBaseObject_Type.tp_hash(a) : -1;
}

void deallocate_slot(PyObject* a) {
    inside(a).~Expression();
    PyObject_Free(a);
    Py_DECREF(expression_type);
}

}  // namespace

py::object make_expression_type() {
    static std::array<PyMethodDef, 5> methods{
        {{"implies", implies_method, METH_O,
          "The condition that the other one holds whenever this one does."},
         {"__copy__", copy_method, METH_NOARGS, nullptr},
         {"__deepcopy__", copy_method, METH_O, nullptr},
         {"__reduce__", reduce_method, METH_NOARGS, nullptr},
         {}}};
    static std::array<PyGetSetDef, 4> attributes{
        {{"name", name_getter, nullptr, "Of a variable.", nullptr},
         {"min", bound_getter<&cp::Range::first>, nullptr,
          "A variable's declared lower bound, or None.", nullptr},
         {"max", bound_getter<&cp::Range::second>, nullptr,
          "A variable's declared upper bound, or None.", nullptr},
         {}}};
    const auto slot = [](int id, auto* function) {
        return PyType_Slot{id, reinterpret_cast<void*>(function)};
    };
    static std::array<char, 80> help{
        "A variable of a Model, or a number or a condition that is made from variables."};
    std::array slots{slot(Py_nb_add, add_slot),
                     slot(Py_nb_subtract, subtract_slot),
                     slot(Py_nb_multiply, multiply_slot),
                     slot(Py_nb_floor_divide, floor_divide_slot),
                     slot(Py_nb_true_divide, true_divide_slot),
                     slot(Py_nb_remainder, remainder_slot),
                     slot(Py_nb_power, power_slot),
                     slot(Py_nb_negative, &sign_slot<-1>),
                     slot(Py_nb_positive, &sign_slot<1>),
                     slot(Py_nb_absolute, absolute_slot),
                     slot(Py_nb_and, &logic_slot<Operation::all>),
                     slot(Py_nb_or, &logic_slot<Operation::any>),
                     slot(Py_nb_xor, &logic_slot<Operation::parity>),
                     slot(Py_nb_invert, invert_slot),
                     slot(Py_nb_index, index_slot),
                     slot(Py_nb_bool, truth_slot),
                     slot(Py_tp_richcompare, compare_slot),
                     slot(Py_tp_hash, hash_slot),
                     slot(Py_tp_repr, repr_slot),
                     slot(Py_tp_dealloc, deallocate_slot),
                     slot(Py_tp_methods, methods.data()),
                     slot(Py_tp_getset, attributes.data()),
                     slot(Py_tp_doc, help.data()),
                     PyType_Slot{}};
    PyType_Spec spec{"btsolve.Expression", sizeof(ExpressionObject), 0,
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    py::object type = owned(PyType_FromSpec(&spec));
    // NumPy then leaves an operator to these slots, and does not ask whether its result is true.
    type.attr("__array_priority__") = 1000;
    expression_type = reinterpret_cast<PyTypeObject*>(type.inc_ref().ptr());
    return type;
}

py::object expression_object(Expression expression) {
    py::object object = owned(expression_type->tp_alloc(expression_type, 0));
    new (&inside(object.ptr())) Expression(std::move(expression));
    return object;
}

Value constant_of(py::handle object) {
    if (PyLong_Check(object.ptr()) != 0) return narrowed(integer_of(object));
    if (Py_TYPE(object.ptr()) != expression_type && PyNumber_Check(object.ptr()) != 0) {
        if (PyFloat_Check(object.ptr()) != 0 && !std::isfinite(PyFloat_AS_DOUBLE(object.ptr())))
            throw_python(
                PyExc_ValueError,
                brief(object) + " is not a whole number; a variable's missing bound is None");
        const py::object whole = owned(PyNumber_Long(object.ptr()));
        if (whole.equal(object)) return constant_of(whole);
        throw_python(PyExc_ValueError,
                     brief(object) + " is not a whole number; scale the model, as by 100");
    }
    throw_python(PyExc_TypeError, "expected a whole number, not " + brief(object));
}

bool is_boolean(py::handle object) {
    if (Py_TYPE(object.ptr()) == expression_type) return inside(object.ptr()).is_condition;
    return is_truth_value(object);
}

Expression decimal_expression_of(py::handle object) {
    if (Py_TYPE(object.ptr()) == expression_type) return inside(object.ptr());
    if (PyLong_Check(object.ptr()) != 0 || PyNumber_Check(object.ptr()) == 0 ||
        is_truth_value(object) ||
        (PyFloat_Check(object.ptr()) != 0 && !std::isfinite(PyFloat_AS_DOUBLE(object.ptr()))) ||
        owned(PyNumber_Long(object.ptr())).equal(object))
        return expression_of(object);
    const std::optional<Decimal> number = parse_decimal(utf8_of(py::str(object)));
    if (!number)
        throw_python(PyExc_ValueError,
                     brief(object) + " is not a number of at most 18 decimal places; round it");
    return {nullptr, Linear(narrowed(number->digits)), false, number->places};
}

int align_decimals(std::span<Expression> expressions) {
    int places = 0;
    for (const Expression& each : expressions) places = std::max(places, each.decimal_places);
    for (Expression& each : expressions) {
        each.linear = with_places(each, places);
        each.decimal_places = places;
    }
    return places;
}

Expression expression_of(py::handle object) {
    if (Py_TYPE(object.ptr()) == expression_type) return whole(inside(object.ptr()), object);
    if (PyNumber_Check(object.ptr()) == 0)
        throw_python(PyExc_TypeError,
                     py::hasattr(object, "_is_global")
                         ? "a global constraint can only be given to Model.add or to implies; it "
                           "cannot be combined, negated or summed"
                         : "expected an expression or a whole number, not " + brief(object));
    const Value constant = constant_of(object);
    return {nullptr, Linear(constant), constant == 0 || constant == 1};
}

Expression condition_of(py::handle object) {
    Expression expression = expression_of(object);
    if (is_lookup(expression)) return comparison_of(expression, {nullptr, Linear(1)}, Py_EQ);
    if (expression.is_condition) return expression;
    throw_python(PyExc_TypeError,
                 "expected a Boolean variable or a constraint, not the number " + brief(object) +
                     "; compare it, and put each comparison in parentheses: (x == 1) | (y == 2)");
}

Expression in_atoms(Expression expression, const std::shared_ptr<Atoms>& atoms) {
    if (expression.atoms == nullptr || expression.atoms == atoms) return expression;
    if (expression.atoms->identity != atoms->identity)
        throw_python(PyExc_ValueError, "a variable belongs to another model");
    expression.linear = atoms->unpacked(expression.atoms->packed(expression.linear),
                                        atoms->variables_shared_with(expression.atoms->forks));
    expression.atoms = atoms;
    return expression;
}

Expression function_of(Operation operation, const std::vector<Expression>& operands,
                       std::vector<Value> numbers) {
    Expression result{nullptr, Linear(), is_condition(operation)};
    Atom atom{.operation = operation, .numbers = std::move(numbers)};
    atom.operands.reserve(operands.size());
    for (const Expression& operand : operands) {
        if (are_mixed(result, operand))
            return function_of(operation, unmixed(operands, result, operand),
                               std::move(atom.numbers));
        result.atoms = atoms_of(result, operand);
        atom.operands.push_back(operand.linear);
    }
    if (result.atoms != nullptr) {
        result.linear = result.atoms->add(std::move(atom));
        return result;
    }
    Atoms constants;
    const std::optional<Value> value = constants.evaluate(constants.add(std::move(atom)), {});
    if (!value) throw_python(PyExc_IndexError, "the position is outside the list");
    result.linear = Linear(*value);
    return result;
}

}  // namespace bt::python
