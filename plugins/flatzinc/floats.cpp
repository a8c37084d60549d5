#include "floats.hpp"

#include <algorithm>
#include <bit>
#include <bt/errors.hpp>
#include <bt/fields.hpp>
#include <bt/reader.hpp>
#include <bt/stop.hpp>
#include <numeric>

namespace flatzinc {

using bt::cp::Sum;

Expression Floats::add_variable(const std::string& name, bool is_introduced) {
    variables_.push_back({name, line_, is_introduced});
    return {Expression::Kind::real, static_cast<std::uint32_t>(variables_.size()), 0};
}

void Floats::add_domain(Expression term, std::span<const RealRange> ranges,
                        const std::string& name) {
    if (!is_known(term) && ranges.size() == 1 && ranges[0].first == ranges[0].second) {
        const Fraction only = fraction_of(ranges[0].first);
        define(term, {only.numerator, only.denominator});
    }
    domains_.push_back({term, {ranges.begin(), ranges.end()}, "the domain of " + name, line_});
}

void Floats::add(const Call& call, FloatConstraint constraint) {
    if (constraint.kind > FloatConstraint::Kind::not_equal && !call.is_plain())
        call.fail("is not supported; flatten the model with minizinc --solver bt");
    Pending& added = pending_.emplace_back(Pending{
        std::move(constraint), call.form(), call.condition(), std::string(call.label()), line_});
    for (const Expression term : added.terms) {
        if (is_known(term)) continue;
        ++added.unknown_terms;
        variables_[term.count - 1].uses.push_back(pending_.size() - 1);
    }
    if (added.unknown_terms <= 1) ready_.push_back(pending_.size() - 1);
}

bool Floats::is_known(Expression term) const {
    return term.kind != Expression::Kind::real || term.count == 0 ||
           variables_[term.count - 1].value;
}

Scaled Floats::value_of(Expression term) const {
    if (term.kind != Expression::Kind::real) return {term.variable()};
    if (term.count != 0) return *variables_[term.count - 1].value;
    const Fraction number = fraction_of(std::bit_cast<double>(term.at));
    return {number.numerator, number.denominator};
}

void Floats::define(Expression term, Scaled value) {
    variables_[term.count - 1].value = value;
    for (const std::size_t use : variables_[term.count - 1].uses) {
        if (--pending_[use].unknown_terms <= 1) ready_.push_back(use);
    }
}

// Of the terms that are known: a numerator, and its denominator.
std::pair<Sum, Value> Floats::sum_of(const FloatConstraint& constraint) const {
    std::vector<std::pair<Fraction, Int>> addends;
    Value denominator = 1;
    for (std::size_t index = 0; index < constraint.terms.size(); ++index) {
        if (!is_known(constraint.terms[index])) continue;
        const Scaled x = value_of(constraint.terms[index]);
        const Fraction coefficient = constraint.coefficients[index];
        const Value factor = std::gcd(coefficient.numerator, x.denominator);
        const Fraction own{coefficient.numerator / factor,
                           exact_product(coefficient.denominator, x.denominator / factor)};
        denominator = common_multiple(denominator, own.denominator);
        addends.emplace_back(own, x.numerator);
    }
    Sum sum;
    for (const auto& [coefficient, x] : addends)
        sum.add(exact_product(coefficient.numerator, denominator / coefficient.denominator), x);
    return {std::move(sum), denominator};
}

Int Floats::integer_for(const Sum& sum) {
    if (sum.variables.empty()) return sum.constant;
    if (sum.variables.size() > 1 || sum.coefficients[0] != 1 || sum.constant != 0)
        return model_.value_of(sum);
    return sum.variables[0];
}

Scaled Floats::result_of(const Pending& function) {
    using enum FloatConstraint::Kind;
    std::vector<Scaled> operands;
    for (const Expression term : std::span(function.terms).first(function.terms.size() - 1))
        operands.push_back(value_of(term));
    if (function.kind == product) {
        return {model_.product(operands[0].numerator, operands[1].numerator),
                exact_product(operands[0].denominator, operands[1].denominator)};
    }
    Value denominator = 1;
    for (const Scaled& x : operands) denominator = common_multiple(denominator, x.denominator);
    Ints items;
    for (const Scaled& x : operands)
        items.push_back(integer_for(denominator / x.denominator * Sum(x.numerator)));
    if (function.kind == element) {
        const Int result = model_.hidden(-bt::cp::unbounded, bt::cp::unbounded);
        model_.add(bt::cp::is_element(result, items, function.index, 1), function.label);
        return {result, denominator};
    }
    return {function.kind == absolute  ? model_.absolute(items[0])
            : function.kind == maximum ? model_.maximum(items)
                                       : model_.minimum(items),
            denominator};
}

void Floats::post_comparison(const Pending& constraint) {
    using enum FloatConstraint::Kind;
    const Sum sum = sum_of(constraint).first;
    Constraint comparison = constraint.kind == at_most ? sum <= 0
                            : constraint.kind == less  ? sum < 0
                            : constraint.kind == equal ? sum == 0
                                                       : sum != 0;
    if (constraint.form == Call::Form::reified)
        return model_.add_iff(constraint.condition, std::move(comparison), constraint.label);
    model_.add_if(constraint.condition, std::move(comparison), constraint.label);
}

// A function defines its result, and an equation that always holds defines any one of its terms.
void Floats::post_if_ready(Pending& constraint) {
    using enum FloatConstraint::Kind;
    if (constraint.is_posted) return;
    const auto unknown =
        std::ranges::find_if(constraint.terms, [&](Expression term) { return !is_known(term); });
    const bool is_function = constraint.kind > not_equal;
    if (unknown == constraint.terms.end()) {
        if (!is_function) {
            post_comparison(constraint);
        } else {
            const Scaled result = result_of(constraint), given = value_of(constraint.terms.back());
            model_.add(given.denominator * Sum(result.numerator) ==
                           result.denominator * Sum(given.numerator),
                       constraint.label);
        }
    } else if (is_function && unknown + 1 == constraint.terms.end()) {
        define(*unknown, result_of(constraint));
    } else if (constraint.kind == equal && constraint.form == Call::Form::plain) {
        const Fraction own = constraint.coefficients.begin()[unknown - constraint.terms.begin()];
        const auto [rest, denominator] = sum_of(constraint);
        const Value factor = std::gcd(own.denominator, denominator);
        const Value sign = own.numerator < 0 ? -1 : 1;
        define(*unknown, {integer_for(rest * (-sign * own.denominator / factor)),
                          exact_product(denominator / factor, sign * own.numerator)});
    } else {
        return;
    }
    constraint.is_posted = true;
}

void Floats::require_all_known() const {
    const Variable* blamed = nullptr;
    for (const Variable& variable : variables_) {
        if (!variable.value &&
            (blamed == nullptr || (blamed->is_introduced && !variable.is_introduced)))
            blamed = &variable;
    }
    if (blamed == nullptr) return;
    bt::Reader::fail_at(
        blamed->line,
        (blamed->is_introduced ? "an expression of the model" : bt::quote(blamed->name)) +
            " is a float whose value does not follow from integers, and bt searches only those; "
            "scale it to an integer");
}

void Floats::post_all(bool notes_lines) {
    const auto at_line = [&](std::uint64_t line, const auto& post) {
        bt::throw_if_stopped();
        if (notes_lines) model_.set_line(line);
        try {
            post();
        } catch (const bt::InputError& error) {
            bt::Reader::fail_at(line, error.what());
        }
    };
    for (std::size_t next = 0; next < ready_.size();) {
        Pending& constraint = pending_[ready_[next++]];
        at_line(constraint.line, [&] { post_if_ready(constraint); });
    }
    require_all_known();
    for (const Domain& domain : domains_) {
        at_line(domain.line, [&] {
            const Scaled x = value_of(domain.term);
            std::vector<Range> ranges;
            ranges.reserve(domain.ranges.size());
            for (const auto& [least, most] : domain.ranges)
                ranges.push_back(numerators_between(least, most, x.denominator));
            model_.add(bt::cp::member_of_ranges(x.numerator, std::move(ranges)), domain.label);
        });
    }
    if (notes_lines) model_.set_line(line_);
}

void Floats::set_objective(Expression term, bool minimizes) {
    const Scaled x = value_of(term);
    const bt::Decimal step = decimal_of({1, x.denominator});
    int places = step.places;
    Sum objective;
    if (*bt::Decimal{1, 0}.with_places(places) % x.denominator == 0) {
        objective = step.digits * Sum(x.numerator);
    } else {
        // A third has no decimal. It is cut off where no two of its values are yet the same.
        Value power = 1;
        for (places = 0; power / 100 < x.denominator; ++places) power = exact_product(power, 10);
        objective = model_.quotient(model_.value_of(power * Sum(x.numerator)), x.denominator);
    }
    minimizes ? model_.minimize(objective, static_cast<unsigned>(places))
              : model_.maximize(objective, static_cast<unsigned>(places));
}

}  // namespace flatzinc
