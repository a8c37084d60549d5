// A predicate or an annotation with its arguments, as the code that gives it a meaning sees it.
#pragma once

#include <bt/constraints/globals.hpp>
#include <bt/constraints/model.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expression.hpp"

namespace flatzinc {

using bt::cp::Constraint;

class Floats;

// Each accessor throws bt::InputError if the argument is of another type.
class Arguments {
public:
    Arguments(const Expressions& parts, std::string_view name, std::span<const Expression> items)
        : parts_(parts), name_(name), items_(items) {}

    std::string_view name() const { return name_; }
    std::size_t size() const { return items_.size(); }
    Expression operator[](std::size_t index) const { return items_[index]; }

    Int integer(std::size_t index) const { return as_integer(items_[index], index); }
    Bool boolean(std::size_t index) const { return as_boolean(items_[index], index); }
    Value constant(std::size_t index) const { return as_constant(items_[index], index); }
    const Set& set(std::size_t index) const { return as_set(items_[index], index); }
    std::span<const Expression> array(std::size_t index) const;
    const std::string& text(std::size_t index) const;  // as it is between the quotes

    Ints integers(std::size_t index) const;
    std::vector<Bool> booleans(std::size_t index) const;
    std::vector<Value> constants(std::size_t index) const;
    std::vector<const Set*> sets(std::size_t index) const;

    // For the argument at `index`, or an item of it.
    Int as_integer(Expression item, std::size_t index) const {
        if (item.kind > Expression::Kind::boolean) wrong_type(item, index, "integers");
        return item.variable();
    }
    Bool as_boolean(Expression item, std::size_t index) const {
        if (item.kind != Expression::Kind::boolean) wrong_type(item, index, "Booleans");
        return Bool(item.variable());
    }
    Value as_constant(Expression item, std::size_t index) const {
        if (!is_constant(as_integer(item, index))) wrong_type(item, index, "constants");
        return item.at;
    }
    Expression as_number(Expression item, std::size_t index) const {
        if (item.kind > Expression::Kind::real) wrong_type(item, index, "numbers");
        return item;
    }
    const Set& as_set(Expression item, std::size_t index) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    [[noreturn]] void wrong_type(Expression item, std::size_t index, const char* wanted) const;

    const Expressions& parts_;
    std::string_view name_;
    std::span<const Expression> items_;
};

// A constraint item. What a predicate posts through it takes the form that the item has.
class Call : public Arguments {
public:
    enum class Form : std::uint8_t { plain, implied, reified };  // p, p_imp and p_reif
    struct Manner {
        Form form;
        Bool condition;
        std::string_view label;
        bool is_named = false;  // by its author
        bool by_values = false;
        bool is_definition = false;
        bool is_saved_definition = false;  // whatever its form
    };

    Call(const Arguments& arguments, bt::cp::Model& model, Floats& floats, const Manner& manner)
        : Arguments(arguments), model_(model), floats_(floats), manner_(manner) {}

    bt::cp::Model& model() { return model_; }
    Floats& floats() { return floats_; }
    std::string_view label() const { return manner_.label; }
    Form form() const { return manner_.form; }
    bool is_plain() const { return manner_.form == Form::plain; }
    Bool condition() const { return manner_.condition; }

    // The whole meaning of the predicate.
    void post(Constraint constraint);
    // The meaning as a conjunction: each part, and then `post_parts`.
    void add_part(const Constraint& part);
    void add_clause(std::initializer_list<Bool> literals);
    void post_parts();

    // It holds whatever the form is.
    void require(const Constraint& constraint) { model_.add(constraint, manner_.label); }
    void require_if(Bool condition, const Constraint& constraint) {
        model_.add_if(condition, constraint, manner_.label);
    }

    // These make no variable when a constant decides.
    Bool either(Bool a, Bool b);
    Bool both(Bool a, Bool b) { return !either(!a, !b); }
    Bool differ(Bool a, Bool b);

private:
    bt::cp::Model& model_;
    Floats& floats_;
    Manner manner_;
    std::vector<Bool> parts_;
};

}  // namespace flatzinc
