#include <algorithm>
#include <bt/constraints/expressions.hpp>
#include <bt/errors.hpp>

#include "constraints/model/checked.hpp"
#include "constraints/model/kinds.hpp"

namespace bt::cp {
namespace {

// left - right, against the limit.
Constraint comparison(Relation relation, const Sum& left, const Sum& right, Value limit) {
    const Sum difference = left - right;
    return linear(difference.coefficients, difference.variables, relation,
                  checked_difference(limit, difference.constant));
}

}  // namespace

void Sum::add(Value coefficient, Int variable) {
    constant = checked_sum(constant, checked_product(coefficient, variable.offset));
    if (variable.id < 2 || coefficient == 0) return;
    variables.emplace_back(variable.id, 0);
    coefficients.push_back(coefficient);
}

// These two count the terms first, because the other sum may be this one.
Sum& Sum::operator+=(const Sum& other) {
    constant = checked_sum(constant, other.constant);
    for (std::size_t index = 0, size = other.variables.size(); index < size; ++index)
        add(other.coefficients[index], other.variables[index]);
    return *this;
}

Sum& Sum::operator-=(const Sum& other) {
    constant = checked_difference(constant, other.constant);
    for (std::size_t index = 0, size = other.variables.size(); index < size; ++index)
        add(checked_difference(0, other.coefficients[index]), other.variables[index]);
    return *this;
}

Sum& Sum::operator*=(Value factor) {
    constant = checked_product(constant, factor);
    for (Value& coefficient : coefficients) coefficient = checked_product(coefficient, factor);
    return *this;
}

Sum operator+(Sum left, const Sum& right) { return std::move(left += right); }
Sum operator-(Sum left, const Sum& right) { return std::move(left -= right); }
Sum operator-(Sum sum) { return std::move(sum *= -1); }
Sum operator*(Sum sum, Value factor) { return std::move(sum *= factor); }
Sum operator*(Value factor, Sum sum) { return std::move(sum *= factor); }

Sum sum(const Ints& variables) {
    Sum total;
    for (const Int variable : variables) total.add(1, variable);
    return total;
}

Constraint::Constraint(Body&& body) : body_(new Body(std::move(body))) {}
Constraint::Constraint(const Constraint& other)
    : by_values(other.by_values), body_(new Body(*other.body_)) {}
Constraint::~Constraint() { delete body_; }

Constraint& Constraint::operator=(Constraint other) noexcept {
    by_values = other.by_values;
    std::swap(body_, other.body_);
    return *this;
}

bool Constraint::has_negation() const {
    return std::visit([]<class Kind>(const Kind&) { return HasNegation<Kind>; }, body_->kind);
}

Constraint linear(std::span<const Value> coefficients, std::span<const Int> variables,
                  Relation relation, Value limit) {
    if (coefficients.size() != variables.size())
        throw InputError("a sum has " + std::to_string(coefficients.size()) + " coefficients for " +
                         std::to_string(variables.size()) + " variables");
    std::vector<Comparison::Addend> addends;
    addends.reserve(variables.size());
    for (std::size_t index = 0; index < variables.size(); ++index)
        addends.push_back({coefficients[index], view_of(variables[index])});
    return constraint_of(Comparison{std::move(addends), relation, limit});
}

Constraint operator<=(const Sum& left, const Sum& right) {
    return comparison(Relation::at_most, left, right, 0);
}

Constraint operator<(const Sum& left, const Sum& right) {
    return comparison(Relation::at_most, left, right, -1);
}

Constraint operator>=(const Sum& left, const Sum& right) { return right <= left; }
Constraint operator>(const Sum& left, const Sum& right) { return right < left; }

Constraint operator==(const Sum& left, const Sum& right) {
    return comparison(Relation::equal, left, right, 0);
}

Constraint operator!=(const Sum& left, const Sum& right) {
    return comparison(Relation::not_equal, left, right, 0);
}

Constraint operator!(Constraint constraint) {
    if (!constraint.has_negation())
        throw InputError("only comparisons, memberships and Boolean constraints have a negation");
    std::visit(
        []<class Kind>(Kind& kind) {
            if constexpr (HasNegation<Kind>) kind.negate();
        },
        constraint.body().kind);
    return constraint;
}

Constraint any_of(const std::vector<Bool>& conditions) {
    return constraint_of(AnyOrAll{views_of(conditions), true});
}
Constraint all_of(const std::vector<Bool>& conditions) {
    return constraint_of(AnyOrAll{views_of(conditions), false});
}
Constraint odd_number_of(const std::vector<Bool>& conditions) {
    return constraint_of(Parity{views_of(conditions)});
}

Constraint at_most_one(const std::vector<Bool>& conditions) {
    return constraint_of(AtMostOne{views_of(conditions), false});
}
Constraint exactly_one(const std::vector<Bool>& conditions) {
    return constraint_of(AtMostOne{views_of(conditions), true});
}

Constraint member(Int variable, const std::vector<Value>& values) {
    std::vector<Range> ranges;
    ranges.reserve(values.size());
    for (const Value value : values) ranges.emplace_back(value, value);
    return member_of_ranges(variable, std::move(ranges));
}

Constraint member_of_ranges(Int variable, std::vector<Range> ranges) {
    std::ranges::sort(ranges);
    std::vector<Range> apart;
    for (const auto& [first, last] : ranges) {
        if (first > last) continue;
        if (apart.empty() || (first > apart.back().second && first - 1 > apart.back().second))
            apart.emplace_back(first, last);
        apart.back().second = std::max(apart.back().second, last);
    }
    return constraint_of(InSet{view_of(variable), std::move(apart), true});
}

}  // namespace bt::cp
