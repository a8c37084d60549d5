#include <array>

#include "predicates.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;
using cp::Relation;

// The first argument less the second, times `Sign`, against `Limit`.
template <Relation Is, Value Sign = 1, Value Limit = 0>
void compare(Call& call) {
    call.post(cp::linear(std::array{Sign, -Sign}, std::array{call.integer(0), call.integer(1)}, Is,
                         Limit));
}

template <Relation Is>
void linear(Call& call) {
    std::vector<Value> coefficients = call.constants(0);
    Ints variables = call.integers(1);
    if (coefficients.size() != variables.size()) {
        call.fail("has " + std::to_string(coefficients.size()) + " coefficients for " +
                  std::to_string(variables.size()) + " variables");
    }
    const Int total = call.integer(2);
    if (!is_constant(total)) {
        variables.push_back(total);
        coefficients.push_back(-1);
    }
    call.post(cp::linear(coefficients, variables, Is, is_constant(total) ? total.offset : 0));
}

void plus(Call& call) { call.post(call.integer(0) + cp::Sum(call.integer(1)) == call.integer(2)); }

// A function under a condition is worked out whatever the condition is, and then compared.
void compare_result(Call& call, Int result, Int value) {
    call.add_part(cp::Sum(result) == value);
    call.post_parts();
}

void absolute(Call& call) {
    if (call.is_plain()) return call.post(cp::is_absolute(call.integer(1), call.integer(0)));
    compare_result(call, call.integer(1), call.model().absolute(call.integer(0)));
}

void times(Call& call) {
    const Int x = call.integer(0), y = call.integer(1), result = call.integer(2);
    if (call.is_plain()) return call.post(cp::is_product(result, x, y));
    compare_result(call, result, call.model().product(x, y));
}

template <Constraint (*Is)(Int, Int, Int), Int (cp::Model::*Make)(Int, Int)>
void divide(Call& call) {
    const Int x = call.integer(0), y = call.integer(1), result = call.integer(2);
    if (call.is_plain()) return call.post(Is(result, x, y));
    cp::Model& model = call.model();
    const Bool by_zero = model.whether(cp::Sum(y) == 0);
    call.add_clause({!by_zero});
    compare_result(call, result, (model.*Make)(x, model.value_of(cp::Sum(y) + by_zero)));
}

void power(Call& call) {
    const Int base = call.integer(0), exponent = call.integer(1), result = call.integer(2);
    if (call.is_plain()) return call.post(cp::is_power(result, base, exponent));
    cp::Model& model = call.model();
    const Bool by_zero =
        call.both(model.whether(cp::Sum(base) == 0), model.whether(cp::Sum(exponent) < 0));
    call.add_clause({!by_zero});
    compare_result(call, result, model.power(model.value_of(cp::Sum(base) + by_zero), exponent));
}

template <bool Largest>
void extreme(Call& call, Int result, const Ints& items) {
    if (items.empty()) return call.post(cp::any_of({}));
    if (call.is_plain())
        return call.post(Largest ? cp::is_maximum(result, items) : cp::is_minimum(result, items));
    cp::Model& model = call.model();
    compare_result(call, result, Largest ? model.maximum(items) : model.minimum(items));
}

template <bool Largest>
void extreme_of_two(Call& call) {
    extreme<Largest>(call, call.integer(2), {call.integer(0), call.integer(1)});
}

template <bool Largest>
void extreme_of_array(Call& call) {
    extreme<Largest>(call, call.integer(0), call.integers(1));
}

void element(Call& call) {
    const Int index = call.integer(0), result = call.integer(2);
    const Ints items = call.integers(1);
    if (items.empty()) return call.post(cp::any_of({}));
    if (call.is_plain()) return call.post(cp::is_element(result, items, index, 1));
    const Int position = position_in_array(call, index, items.size());
    compare_result(call, result, call.model().element(items, position));
}

}  // namespace

Int position_in_array(Call& call, Int index, std::size_t length) {
    cp::Model& model = call.model();
    const auto last = static_cast<Value>(length);
    call.add_part(cp::member_of_ranges(index, {{1, last}}));
    if (!call.is_plain()) index = model.minimum({model.maximum({index, Int(1)}), Int(last)});
    return model.value_of(cp::Sum(index) - 1);
}

std::span<const Predicate> integer_predicates() {
    static constexpr auto table = std::to_array<Predicate>({
        {"int_eq", 2, compare<Relation::equal>},
        {"int_ne", 2, compare<Relation::not_equal>},
        {"int_le", 2, compare<Relation::at_most>},
        {"int_lt", 2, compare<Relation::at_most, 1, -1>},
        {"int_ge", 2, compare<Relation::at_most, -1>},
        {"int_gt", 2, compare<Relation::at_most, -1, -1>},
        {"bool2int", 2, compare<Relation::equal>},
        {"int_lin_eq", 3, linear<Relation::equal>},
        {"int_lin_ne", 3, linear<Relation::not_equal>},
        {"int_lin_le", 3, linear<Relation::at_most>},
        {"bool_lin_eq", 3, linear<Relation::equal>},
        {"bool_lin_ne", 3, linear<Relation::not_equal>},
        {"bool_lin_le", 3, linear<Relation::at_most>},
        {"int_plus", 3, plus},
        {"int_abs", 2, absolute},
        {"int_times", 3, times},
        {"int_div", 3, divide<cp::is_quotient, &cp::Model::quotient>},
        {"int_mod", 3, divide<cp::is_remainder, &cp::Model::remainder>},
        {"int_pow", 3, power},
        {"int_pow_fixed", 3, power},
        {"int_max", 3, extreme_of_two<true>},
        {"int_min", 3, extreme_of_two<false>},
        {"array_int_maximum", 2, extreme_of_array<true>},
        {"array_int_minimum", 2, extreme_of_array<false>},
        {"array_int_element", 3, element},
        {"array_bool_element", 3, element},
        {"array_var_int_element", 3, element},
        {"array_var_bool_element", 3, element},
        {"array_var_int_element_nonshifted", 3, element},
        {"array_var_bool_element_nonshifted", 3, element},
    });
    return table;
}

}  // namespace flatzinc
