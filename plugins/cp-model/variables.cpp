#include "variables.hpp"

#include <algorithm>
#include <string>

namespace cp_model {
namespace {

// The expression that a constraint determines, if it has one.
const proto::Expression& result_of(const proto::Constraint& constraint) {
    if (constraint.enforcement_literal().empty()) {
        if (constraint.has_lin_max()) return constraint.lin_max().target();
        if (constraint.has_int_prod()) return constraint.int_prod().target();
        if (constraint.has_int_div()) return constraint.int_div().target();
        if (constraint.has_int_mod()) return constraint.int_mod().target();
        if (constraint.has_element()) return constraint.element().linear_target();
    }
    const proto::Interval& interval = constraint.interval();
    return std::ranges::equal(interval.start().vars(), interval.end().vars())
               ? proto::Expression::default_instance()
               : interval.end();
}

Value plus_product(Value total, Value coefficient, Value value) {
    if (__builtin_mul_overflow(coefficient, value, &value) ||
        __builtin_add_overflow(total, value, &total))
        throw bt::InputError("a sum could pass 64 bits; give its variables smaller domains");
    return total;
}

}  // namespace

std::vector<Range> ranges_of(Numbers domain) {
    if (domain.size() % 2 != 0) throw bt::InputError("its domain has an odd number of bounds");
    std::vector<Range> ranges;
    for (std::size_t index = 0; index < domain.size(); index += 2) {
        const Value first = domain[index];
        if (first > domain[index + 1] ||
            (index != 0 && (first <= domain[index - 1] || first - 1 == domain[index - 1])))
            throw bt::InputError("the ranges of its domain must rise, with gaps between them");
        ranges.emplace_back(first, domain[index + 1]);
    }
    return ranges;
}

void require_as_many(int count, const char* things, int other_count, const char* other_things) {
    if (count == other_count) return;
    throw bt::InputError("it has " + std::to_string(count) + " " + things + " but " +
                         std::to_string(other_count) + " " + other_things);
}

Variables::Variables(const proto::Model& source, bt::cp::Model& model)
    : source_(source),
      model_(model),
      is_result_(static_cast<std::size_t>(source.variables_size())) {
    for (const proto::Constraint& constraint : source.constraints()) {
        const auto& variables = result_of(constraint).vars();
        if (variables.size() == 1 && variables[0] >= 0 && variables[0] < source.variables_size())
            is_result_[static_cast<std::size_t>(variables[0])] = true;
    }
}

void Variables::declare(const proto::Variable& variable) {
    std::vector<Range> ranges = ranges_of(span_of(with_known_fields(variable).domain()));
    if (ranges.empty()) throw bt::InputError("it has no domain");
    const Value min = ranges.front().first;
    const Value max = ranges.back().second;
    if (min == INT64_MIN || max == INT64_MAX)
        throw bt::InputError("its domain reaches the end of 64 bits; give it smaller bounds");
    if (min == max && min >= -bt::cp::largest_value && max <= bt::cp::largest_value)
        return all_.push_back(min);
    using Role = bt::cp::Model::Role;
    const Int x =
        model_.hidden(min, max, is_result_[all_.size()] ? Role::auxiliary : Role::decision);
    if (ranges.size() > 1) model_.restrict_domain(x, std::move(ranges));
    all_.push_back(x);
    bounds_.resize(x.id / 2);
    bounds_.emplace_back(min, max);
}

std::size_t Variables::index_of(std::int32_t reference) const {
    const auto index = static_cast<std::size_t>(reference < 0 ? ~reference : reference);
    if (index >= all_.size())
        throw bt::InputError("it refers to variable #" + std::to_string(index) +
                             ", but the model has " + std::to_string(all_.size()));
    return index;
}

Int Variables::integer(std::int32_t reference) const {
    const Int x = all_[index_of(reference)];
    return reference >= 0 ? x : Int(x.id ^ 1, -x.offset);
}

Ints Variables::integers(References references) const {
    Ints items;
    for (const std::int32_t reference : references) items.push_back(integer(reference));
    return items;
}

Bool Variables::literal(std::int32_t reference) const {
    const std::size_t index = index_of(reference);
    const Int x = all_[index];
    const auto [min, max] = x.id < 2 ? Range{x.offset, x.offset} : bounds_[x.id / 2];
    if (min < 0 || max > 1)
        throw bt::InputError("it uses variable #" + std::to_string(index) +
                             " as a literal, but that is not from 0 to 1");
    return reference >= 0 ? Bool(x) : !Bool(x);
}

std::vector<Bool> Variables::literals(References references) const {
    std::vector<Bool> items;
    items.reserve(references.size());
    for (const std::int32_t reference : references) items.push_back(literal(reference));
    return items;
}

Sum Variables::sum(References references, Numbers coefficients, Value constant) const {
    require_as_many(static_cast<int>(references.size()), "vars",
                    static_cast<int>(coefficients.size()), "coeffs");
    Sum total(constant);
    total.variables.reserve(references.size());
    total.coefficients.reserve(references.size());
    for (std::size_t index = 0; index < references.size(); ++index)
        total.add(coefficients[index], integer(references[index]));
    return total;
}

Sum Variables::sum(const proto::Expression& expression) const {
    with_known_fields(expression);
    return sum(span_of(expression.vars()), span_of(expression.coeffs()), expression.offset());
}

Range Variables::bounds(const Sum& sum) const {
    Range total{sum.constant, sum.constant};
    for (std::size_t index = 0; index < sum.variables.size(); ++index) {
        const Value coefficient = sum.coefficients[index];
        auto [low, high] = bounds_[sum.variables[index].id / 2];
        if (sum.variables[index].id % 2 != 0) std::tie(low, high) = Range{-high, -low};
        if (coefficient < 0) std::swap(low, high);
        total = {plus_product(total.first, coefficient, low),
                 plus_product(total.second, coefficient, high)};
    }
    return total;
}

// For several variables, or a negated one, it goes by the bounds.
bool Variables::can_be_zero(const proto::Expression& expression) const {
    const auto [min, max] = bounds(sum(expression));
    if (min > 0 || max < 0) return false;
    if (min == max || expression.vars_size() != 1 || expression.vars(0) < 0) return true;
    const Value opposite = plus_product(0, -1, expression.offset());
    if (opposite % expression.coeffs(0) != 0) return false;
    const Value root = opposite / expression.coeffs(0);
    return std::ranges::any_of(
        ranges_of(span_of(source_.variables(expression.vars(0)).domain())),
        [&](Range range) { return range.first <= root && root <= range.second; });
}

Int Variables::value_of(const Sum& sum) {
    if (sum.variables.empty()) return sum.constant;
    if (sum.variables.size() == 1 && (sum.coefficients[0] == 1 || sum.coefficients[0] == -1))
        return {sum.variables[0].id ^ (sum.coefficients[0] < 0 ? 1U : 0U), sum.constant};
    const auto [min, max] = bounds(sum);
    const Int value = model_.hidden(min, max);
    model_.add(sum == value);
    model_.mark_as_definition();
    return value;
}

Ints Variables::values_of(const Expressions& expressions) {
    Ints items;
    for (const proto::Expression& expression : expressions) items.push_back(value_of(expression));
    return items;
}

}  // namespace cp_model
