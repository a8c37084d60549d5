#include <algorithm>
#include <bt/constraints/expressions.hpp>
#include <bt/errors.hpp>

#include "constraints/model/checked.hpp"

namespace bt::cp {
namespace {

// left - right, against the limit.
Constraint comparison(Constraint::Kind kind, const Sum& left, const Sum& right, Value limit) {
    Sum difference = left - right;
    difference.coefficients.push_back(checked_difference(limit, difference.constant));
    return {kind, std::move(difference.variables), std::move(difference.coefficients)};
}

Constraint over_conditions(Constraint::Kind kind, const std::vector<Bool>& conditions) {
    return {kind, {conditions.begin(), conditions.end()}};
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

Constraint operator<=(const Sum& left, const Sum& right) {
    return comparison(Constraint::Kind::at_most, left, right, 0);
}

Constraint operator<(const Sum& left, const Sum& right) {
    return comparison(Constraint::Kind::at_most, left, right, -1);
}

Constraint operator>=(const Sum& left, const Sum& right) { return right <= left; }
Constraint operator>(const Sum& left, const Sum& right) { return right < left; }

Constraint operator==(const Sum& left, const Sum& right) {
    return comparison(Constraint::Kind::equal, left, right, 0);
}

Constraint operator!=(const Sum& left, const Sum& right) {
    return comparison(Constraint::Kind::not_equal, left, right, 0);
}

Constraint operator!(Constraint constraint) {
    using enum Constraint::Kind;
    Constraint::Kind& kind = constraint.kind;
    if (!constraint.has_negation())
        throw InputError("only comparisons, memberships and Boolean constraints have a negation");
    if (kind == at_most) {
        constraint.numbers.back() = checked_sum(constraint.numbers.back(), 1);
        for (Value& number : constraint.numbers) number = checked_difference(0, number);
    } else if (kind == equal || kind == not_equal) {
        kind = kind == equal ? not_equal : equal;
    } else if (kind == any || kind == all) {
        kind = kind == any ? all : any;
        for (Int& term : constraint.terms) term = !Bool(term);
    } else if (kind == parity) {
        constraint.terms.emplace_back(1);
    } else {
        kind = kind == not_member ? Constraint::Kind::member : not_member;
    }
    return constraint;
}

Constraint any_of(const std::vector<Bool>& conditions) {
    return over_conditions(Constraint::Kind::any, conditions);
}

Constraint all_of(const std::vector<Bool>& conditions) {
    return over_conditions(Constraint::Kind::all, conditions);
}

Constraint odd_number_of(const std::vector<Bool>& conditions) {
    return over_conditions(Constraint::Kind::parity, conditions);
}

Constraint member(Int variable, const std::vector<Value>& values) {
    std::vector<Range> ranges;
    ranges.reserve(values.size());
    for (const Value value : values) ranges.emplace_back(value, value);
    return member_of_ranges(variable, std::move(ranges));
}

Constraint member_of_ranges(Int variable, std::vector<Range> ranges) {
    std::ranges::sort(ranges);
    std::vector<Value> ends;
    for (const auto& [first, last] : ranges) {
        if (first > last) continue;
        if (ends.empty() || (first > ends.back() && first - 1 > ends.back()))
            ends.insert(ends.end(), {first, last});
        ends.back() = std::max(ends.back(), last);
    }
    return {Constraint::Kind::member, {variable}, std::move(ends)};
}

}  // namespace bt::cp
