// The predicates on floats that can be stated exactly on integers.
#include <array>

#include "floats.hpp"
#include "predicates.hpp"

namespace flatzinc {
namespace {

using FloatKind = FloatConstraint::Kind;

std::vector<Expression> numbers_from(const Call& call, std::size_t first) {
    std::vector<Expression> terms;
    for (std::size_t index = first; index < call.size(); ++index)
        terms.push_back(call.as_number(call[index], index));
    return terms;
}

std::vector<Expression> numbers_in(const Call& call, std::size_t index) {
    std::vector<Expression> terms;
    for (const Expression item : call.array(index)) terms.push_back(call.as_number(item, index));
    return terms;
}

// The sum of the other arguments, against the last.
template <FloatKind Is>
void compare_floats(Call& call) {
    std::vector<Fraction> coefficients(call.size(), {1});
    coefficients.back() = {-1};
    call.floats().add(call, {Is, numbers_from(call, 0), std::move(coefficients)});
}

template <FloatKind Is>
void linear_floats(Call& call) {
    const std::vector<Expression> factors = numbers_in(call, 0), terms = numbers_in(call, 1);
    if (factors.size() != terms.size()) {
        call.fail("has " + std::to_string(factors.size()) + " coefficients for " +
                  std::to_string(terms.size()) + " variables");
    }
    FloatConstraint constraint{Is, numbers_from(call, 2), {{-1}}};
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Expression factor = factors[index];
        if (factor.count != 0) call.fail("takes constants in argument 1");
        const Scaled value = call.floats().value_of(factor);
        if (value.numerator.offset == 0) continue;
        constraint.terms.push_back(terms[index]);
        constraint.coefficients.push_back({value.numerator.offset, value.denominator});
    }
    call.floats().add(call, std::move(constraint));
}

template <FloatKind Is>
void float_function(Call& call) {
    call.floats().add(call, {Is, numbers_from(call, 0)});
}

template <FloatKind Is>
void extreme_float(Call& call) {
    std::vector<Expression> terms = numbers_in(call, 1);
    if (terms.empty()) call.fail("has an empty array");
    terms.push_back(call.as_number(call[0], 0));
    call.floats().add(call, {Is, std::move(terms)});
}

void float_element(Call& call) {
    std::vector<Expression> terms = numbers_in(call, 1);
    terms.push_back(call.as_number(call[2], 2));
    call.floats().add(call, {FloatKind::element, std::move(terms), {}, call.integer(0)});
}

}  // namespace

std::span<const Predicate> float_predicates() {
    using enum FloatKind;
    static constexpr auto table = std::to_array<Predicate>({
        {"int2float", 2, compare_floats<equal>},
        {"float_eq", 2, compare_floats<equal>},
        {"float_ne", 2, compare_floats<not_equal>},
        {"float_le", 2, compare_floats<at_most>},
        {"float_lt", 2, compare_floats<less>},
        {"float_plus", 3, compare_floats<equal>},
        {"float_lin_eq", 3, linear_floats<equal>},
        {"float_lin_ne", 3, linear_floats<not_equal>},
        {"float_lin_le", 3, linear_floats<at_most>},
        {"float_lin_lt", 3, linear_floats<less>},
        {"float_abs", 2, float_function<FloatKind::absolute>},
        {"float_max", 3, float_function<maximum>},
        {"float_min", 3, float_function<minimum>},
        {"float_times", 3, float_function<product>},
        {"array_float_maximum", 2, extreme_float<maximum>},
        {"array_float_minimum", 2, extreme_float<minimum>},
        {"array_float_element", 3, float_element},
        {"array_var_float_element", 3, float_element},
    });
    return table;
}

}  // namespace flatzinc
