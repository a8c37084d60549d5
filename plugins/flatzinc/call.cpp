#include "call.hpp"

#include <bt/errors.hpp>
#include <bt/fields.hpp>

namespace flatzinc {

void Arguments::fail(const std::string& cause) const {
    throw bt::InputError(bt::quote(name_) + ' ' + cause);
}

void Arguments::wrong_type(Expression item, std::size_t index, const char* wanted) const {
    fail(std::string("takes ") + wanted + " in argument " + std::to_string(index + 1) +
         (item.kind == Expression::Kind::real ? ", not floats" : ""));
}

const Set& Arguments::as_set(Expression item, std::size_t index) const {
    if (item.kind != Expression::Kind::set) wrong_type(item, index, "sets");
    return parts_.set_of(item);
}

std::span<const Expression> Arguments::array(std::size_t index) const {
    if (items_[index].kind != Expression::Kind::array) wrong_type(items_[index], index, "an array");
    return parts_.items_of(items_[index]);
}

const std::string& Arguments::text(std::size_t index) const {
    if (index >= size() || items_[index].kind != Expression::Kind::string)
        fail("takes a string in argument " + std::to_string(index + 1));
    return parts_.string_of(items_[index]);
}

Ints Arguments::integers(std::size_t index) const {
    Ints result;
    result.reserve(array(index).size());
    for (const Expression item : array(index)) result.push_back(as_integer(item, index));
    return result;
}

std::vector<Bool> Arguments::booleans(std::size_t index) const {
    std::vector<Bool> result;
    result.reserve(array(index).size());
    for (const Expression item : array(index)) result.push_back(as_boolean(item, index));
    return result;
}

std::vector<Value> Arguments::constants(std::size_t index) const {
    std::vector<Value> result;
    result.reserve(array(index).size());
    for (const Expression item : array(index)) result.push_back(as_constant(item, index));
    return result;
}

std::vector<const Set*> Arguments::sets(std::size_t index) const {
    std::vector<const Set*> result;
    for (const Expression item : array(index)) result.push_back(&as_set(item, index));
    return result;
}

void Call::post(Constraint constraint) {
    constraint.by_values = manner_.by_values;
    if (is_plain()) {
        model_.add(std::move(constraint), manner_.label);
    } else if (manner_.form == Form::implied) {
        model_.add_if(manner_.condition, std::move(constraint), manner_.label);
    } else if (!constraint.has_negation()) {
        fail("is not supported; flatten the model with minizinc --solver bt");
    } else {
        model_.add_iff(manner_.condition, std::move(constraint), manner_.label);
    }
    if (manner_.is_definition) model_.mark_as_definition();
    if (!manner_.is_named) model_.mark_as_unnamed();
}

void Call::add_part(const Constraint& part) {
    if (is_plain()) {
        require(part);
    } else if (manner_.form == Form::implied) {
        require_if(manner_.condition, part);
    } else {
        parts_.push_back(model_.whether(part));
    }
}

void Call::add_clause(std::initializer_list<Bool> literals) {
    std::vector<Bool> open;
    for (const Bool literal : literals) {
        if (!is_constant(literal)) {
            open.push_back(literal);
        } else if (literal.offset != 0) {
            return;
        }
    }
    if (manner_.form == Form::reified && open.size() == 1) {
        parts_.emplace_back(open.front());
    } else {
        add_part(bt::cp::any_of(open));
    }
}

void Call::post_parts() {
    if (manner_.form == Form::reified) post(bt::cp::all_of(parts_));
}

Bool Call::either(Bool a, Bool b) {
    if (is_constant(a)) return a.offset != 0 ? a : b;
    if (is_constant(b)) return b.offset != 0 ? b : a;
    return model_.whether(bt::cp::any_of({a, b}));
}

Bool Call::differ(Bool a, Bool b) {
    if (is_constant(a)) return a.offset != 0 ? !b : b;
    if (is_constant(b)) return b.offset != 0 ? !a : a;
    return model_.whether(bt::cp::odd_number_of({a, b}));
}

}  // namespace flatzinc
