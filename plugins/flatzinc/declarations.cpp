#include "declarations.hpp"

#include <bt/stop.hpp>
#include <utility>

#include "saved_models.hpp"

namespace flatzinc {

void Declarations::read_type() {
    using enum Expression::Kind;
    length_.reset();
    if (lexer_.accept("array")) {
        lexer_.expect(Token::open_array, "'['");
        if (!expressions_.read_ranges(domain_) || domain_.size() > 1 ||
            (!domain_.empty() && domain_.front().first != 1))
            lexer_.fail("the indices of an array must be 1..n");
        length_ = domain_.empty() ? 0 : static_cast<std::size_t>(domain_.front().second);
        lexer_.expect(Token::close_array, "']'");
        lexer_.expect("of");
    }
    is_variable_ = lexer_.accept("var");
    kind_ = lexer_.accept("set") ? set : integer;
    if (kind_ == set) lexer_.expect("of");
    has_domain_ = lexer_.token() == Token::integer || lexer_.token() == Token::real ||
                  lexer_.token() == Token::open_set;
    if (has_domain_) {
        if (expressions_.read_ranges(domain_)) return;
        if (kind_ == set && is_variable_) lexer_.fail("a set variable cannot hold floats");
        has_domain_ = kind_ != set;
        kind_ = real;
        real_domain_.assign(expressions_.real_ranges().begin(), expressions_.real_ranges().end());
    } else if (kind_ != set && lexer_.accept("bool")) {
        kind_ = boolean;
    } else if (lexer_.accept("float")) {
        kind_ = real;
    } else if (!lexer_.accept("int")) {
        lexer_.unexpected(is_variable_ || length_ || kind_ == set
                              ? "a type"
                              : "a declaration, 'constraint' or 'solve'");
    }
}

void Declarations::read_index_sets() {
    lexer_.expect(Token::open, "'('");
    const Expression list = expressions_.read();
    lexer_.expect(Token::close, "')'");
    const Arguments annotation(expressions_.parts(), "output_array", {&list, 1});
    for (const Set* set : annotation.sets(0)) {
        if (set->is_variable() || set->ranges.size() > 1) annotation.fail("takes ranges");
        index_sets_.push_back(set->ranges.empty() ? Range{1, 0} : set->ranges.front());
    }
    if (index_sets_.empty() || index_sets_.size() > 8) annotation.fail("takes 1 to 8 ranges");
}

Arguments Declarations::read_arguments(std::string_view annotation) {
    if (lexer_.token() != Token::open) lexer_.unexpected("'('");
    const Expression list = expressions_.read_arguments();
    return {expressions_.parts(), annotation, expressions_.parts().items_of(list)};
}

void Declarations::read_annotations() {
    saved_name_.clear();
    view_.reset();
    role_ = bt::cp::Model::Role::decision;
    is_output_ = false;
    index_sets_.clear();
    while (lexer_.accept(Token::annotates)) {
        if (lexer_.accept("var_is_introduced") || lexer_.accept("is_defined_var")) {
            role_ = bt::cp::Model::Role::auxiliary;
        } else if (lexer_.is_word(length_ ? "output_var" : "output_array")) {
            lexer_.fail("an array takes output_array, and a single variable takes output_var");
        } else if (lexer_.accept("output_var")) {
            is_output_ = true;
        } else if (lexer_.accept("output_array")) {
            is_output_ = true;
            read_index_sets();
        } else if (lexer_.accept("bt_name")) {
            saved_name_ = unescaped(read_arguments("bt_name").text(0));
        } else if (lexer_.accept("bt_view")) {
            view_ = view_from(read_arguments("bt_view"), kind_, model_);
        } else if (!lexer_.accept(Token::string)) {
            if (lexer_.token() != Token::name) lexer_.unexpected("an annotation");
            annotations_.ignore(lexer_.text(), lexer_.line());
            lexer_.advance();
            expressions_.skip_arguments();
        }
    }
}

Expression Declarations::make_variable() {
    using bt::cp::largest_value, bt::cp::unbounded;
    if (kind_ == Expression::Kind::set) {
        if (!has_domain_) lexer_.fail("the set " + bt::quote(name_) + " needs a finite domain");
        Set set{domain_, values_in(domain_), {}};
        for (std::size_t index = 0; index < set.values.size(); ++index)
            set.holds.emplace_back(model_.hidden(0, 1, role_));
        return expressions_.add_set(std::move(set));
    }
    if (kind_ == Expression::Kind::real) {
        const Expression variable = floats_.add_variable(name_, name_.starts_with("X_INTRODUCED"));
        if (has_domain_) floats_.add_domain(variable, real_domain_, name_);
        return variable;
    }
    Value min = -unbounded, max = unbounded;
    if (kind_ == Expression::Kind::boolean) {
        min = 0;
        max = 1;
    } else if (has_domain_ && domain_.empty()) {
        model_.add(Bool(false), "the empty domain of " + name_);
        min = max = 0;
    } else if (has_domain_) {
        if (domain_.front().first >= -largest_value) min = domain_.front().first;
        if (domain_.back().second <= largest_value) max = domain_.back().second;
        if (domain_.front().first > largest_value || domain_.back().second < -largest_value)
            lexer_.fail("the domain of " + bt::quote(name_) + " lies beyond 2^60");
    }
    const bool is_bounded = min != -unbounded && max != unbounded;
    const Int variable =
        model_.hidden(min, max, role_, is_bounded || !saved_name_.empty() ? saved_name_ : name_);
    if (has_domain_ && domain_.size() > 1) model_.restrict_domain(variable, domain_);
    return {kind_, variable.id, variable.offset};
}

Expression Declarations::make_array() {
    if (*length_ > 10'000'000) lexer_.fail("an array of over 10000000 variables must list them");
    std::vector<Expression>& items = expressions_.parts().items;
    const Expression array{Expression::Kind::array, static_cast<std::uint32_t>(*length_),
                           std::ssize(items)};
    for (std::size_t index = 0; index < *length_; ++index) {
        bt::throw_if_stopped();
        items.push_back(make_variable());
    }
    return array;
}

// A value that is given must have the declared type, and lie in the declared domain.
void Declarations::check_item(Expression item) {
    const bool is_set = item.kind == Expression::Kind::set;
    if (kind_ == Expression::Kind::real && is_set && !is_variable_ && !is_output_) return;
    if (kind_ == Expression::Kind::real && item.kind <= Expression::Kind::real) {
        if (has_domain_) floats_.add_domain(item, real_domain_, name_);
        return;
    }
    if (item.kind != kind_) lexer_.fail("the value of " + bt::quote(name_) + " is of another type");
    const Set* set = is_set ? &expressions_.parts().set_of(item) : nullptr;
    if (!is_variable_ && (is_set ? set->is_variable() : !is_constant(item.variable())))
        lexer_.fail("the parameter " + bt::quote(name_) + " is given a variable");
    if (!has_domain_) return;
    const std::string label = "the domain of " + name_;
    if (!is_set) return model_.add(bt::cp::member_of_ranges(item.variable(), domain_), label);
    const Set allowed{domain_, {}, {}};
    for (const Value value : values_in(set->ranges)) {
        if (allowed.contains(value).offset == 0) model_.add(!set->contains(value), label);
    }
}

void Declarations::check_value(Expression value) {
    if (!length_) return check_item(value);
    if (value.kind != Expression::Kind::array || value.count != *length_)
        lexer_.fail(bt::quote(name_) + " needs an array of " + std::to_string(*length_) + " items");
    for (const Expression item : expressions_.parts().items_of(value)) check_item(item);
}

void Declarations::read() {
    read_type();
    lexer_.expect(Token::colon, "':'");
    name_ = lexer_.text();
    lexer_.expect(Token::name, "a name");
    read_annotations();
    expressions_.drop();

    Expression value;
    if (view_) {
        check_value(value = *view_);
    } else if (is_variable_ && lexer_.token() != Token::equals) {
        value = length_ ? make_array() : make_variable();
    } else {
        lexer_.expect(Token::equals, "'=' and a value");
        value = expressions_.read();
        check_value(value);
    }
    if (name_ == "true" || name_ == "false") lexer_.fail(bt::quote(name_) + " cannot be a name");
    if (!expressions_.declare(name_, value)) lexer_.fail(bt::quote(name_) + " is declared twice");
    expressions_.keep();
    if (!is_output_) return;
    const Expressions& parts = expressions_.parts();
    const auto items = length_ ? parts.items_of(value) : std::span<const Expression>(&value, 1);
    outputs_
        .emplace_back(saved_name_.empty() ? name_ : saved_name_, kind_, items, index_sets_, parts)
        .show_in(model_);
    if (!saved_name_.empty()) outputs_.pop_back();  // a saved model shows itself, as it did before
}

}  // namespace flatzinc
