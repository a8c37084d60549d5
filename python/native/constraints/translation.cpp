#include "python/native/constraints/translation.hpp"

#include <algorithm>
#include <bt/constraints/globals.hpp>
#include <cstdlib>
#include <unordered_set>

namespace bt::python {
namespace {

constexpr cp::Range any_value{-cp::largest_value, cp::largest_value};

cp::Range clamped_range(Wide min, Wide max) {
    const auto clamped = [](Wide bound) {
        return static_cast<Value>(std::clamp<Wide>(bound, any_value.first, any_value.second));
    };
    return {clamped(min), clamped(max)};
}

Value magnitude_of(cp::Range range) { return std::max(-range.first, range.second); }

bool is_negated(const Linear& condition) { return condition.constant() != 0; }

}  // namespace

void Translation::declare(AtomId atom, cp::Int variable, cp::Range domain) {
    done_.resize(std::max<std::size_t>(done_.size(), atom + 1));
    done_[atom] = {variable, clamped_range(domain.first, domain.second)};
}

void Translation::translate_atoms_of(const Linear& linear) {
    for (const AtomId id : atoms_.needed_by(linear, [&](AtomId a) { return is_translated(a); })) {
        const Translated translated = translate_once(atoms_.list[id]);
        done_.resize(std::max<std::size_t>(done_.size(), id + 1));
        done_[id] = translated;
    }
}

cp::Sum Translation::sum_of(const Linear& linear, std::vector<cp::Bool>& defined) {
    translate_atoms_of(linear);
    cp::Sum sum(linear.constant());
    sum.variables.reserve(linear.terms().size());
    sum.coefficients.reserve(linear.terms().size());
    for (const Term& term : linear.terms()) {
        const Translated& atom = *done_[term.atom];
        sum.add(term.coefficient, atom.value);
        if (atom.defined) defined.push_back(*atom.defined);
    }
    return sum;
}

cp::Int Translation::variable_of(const Linear& linear, std::vector<cp::Bool>& defined) {
    const cp::Sum sum = sum_of(linear, defined);
    if (sum.variables.empty()) return sum.constant;
    if (sum.variables.size() > 1 || std::abs(sum.coefficients[0]) != 1) return model_.value_of(sum);
    return {sum.variables[0].id ^ (sum.coefficients[0] < 0 ? 1U : 0U), sum.constant};
}

cp::Bool Translation::truth_of(const Linear& condition) {
    std::vector<cp::Bool> always_defined;
    return cp::Bool(variable_of(condition, always_defined));
}

cp::Range Translation::range_of(const Linear& linear) const {
    Wide min = linear.constant();
    Wide max = min;
    for (const auto& [coefficient, atom] : linear.terms()) {
        const Wide from = Wide{coefficient} * done_[atom]->range.first;
        const Wide to = Wide{coefficient} * done_[atom]->range.second;
        if (__builtin_add_overflow(min, std::min(from, to), &min) ||
            __builtin_add_overflow(max, std::max(from, to), &max))
            return any_value;
    }
    return clamped_range(min, max);
}

// People write `x == 3` afresh wherever they need it, and a search should have one Boolean for all.
Translation::Translated Translation::translate_once(const Atom& atom) {
    if (atom.operation < Operation::at_most || atom.operation > Operation::not_equal ||
        atom.operands[0].terms().size() != 1)
        return translate(atom);
    const auto [coefficient, subject] = atom.operands[0].terms()[0];
    const std::tuple key(atom.operation, subject, coefficient, atom.operands[0].constant());
    if (const auto known = comparisons_.find(key); known != comparisons_.end())
        return known->second;
    return comparisons_.emplace(key, translate(atom)).first->second;
}

Translation::Translated Translation::translate(const Atom& atom) {
    if (atom.operation == Operation::variable)
        throw InputError("a variable belongs to another model: it was declared after the copy");
    std::vector<cp::Bool> defined;
    const auto all_defined = [&] {
        return defined.size() == 1 ? defined[0] : model_.whether(cp::all_of(defined));
    };
    if (is_condition(atom.operation)) {
        const cp::Bool holds = model_.whether(constraint_of(atom, defined, true));
        defined.push_back(holds);
        return {all_defined(), {0, 1}};
    }
    const bool divides =
        atom.operation == Operation::quotient || atom.operation == Operation::remainder;
    Translated result = divides                                ? division(atom, defined)
                        : atom.operation == Operation::element ? element(atom, defined)
                                                               : function(atom, defined);
    if (!defined.empty()) result.defined = all_defined();
    return result;
}

// The library rounds towards zero. That is one too high when it leaves a remainder whose sign is
// not the divisor's.
Translation::Translated Translation::division(const Atom& atom, std::vector<cp::Bool>& defined) {
    const cp::Int x = variable_of(atom.operands[0], defined);
    cp::Int y = variable_of(atom.operands[1], defined);
    const cp::Range x_range = range_of(atom.operands[0]);
    cp::Range y_range = range_of(atom.operands[1]);
    if (y_range.first <= 0 && y_range.second >= 0) {
        const cp::Bool is_zero = model_.whether(cp::Sum(y) == 0);
        defined.push_back(!is_zero);
        y = model_.value_of(cp::Sum(y) + is_zero);
        y_range.second = std::max<Value>(y_range.second, 1);
    }
    const bool wants_quotient = atom.operation == Operation::quotient;
    const bool is_plain = x_range.first >= 0 && y_range.first >= 0;
    const cp::Range range =
        wants_quotient ? cp::Range{is_plain ? 0 : -magnitude_of(x_range), magnitude_of(x_range)}
                       : cp::Range{std::min<Value>(y_range.first + 1, 0),
                                   std::max<Value>(y_range.second - 1, 0)};
    if (is_plain) return {wants_quotient ? model_.quotient(x, y) : model_.remainder(x, y), range};

    const cp::Int rest = model_.remainder(x, y);
    cp::Bool is_too_high = model_.whether(cp::Sum(rest) < 0);
    if (y_range.first < 0) {
        const cp::Bool signs_differ =
            model_.whether(cp::odd_number_of({is_too_high, model_.whether(cp::Sum(y) < 0)}));
        is_too_high =
            model_.whether(cp::all_of({signs_differ, model_.whether(cp::Sum(rest) != 0)}));
    }
    if (wants_quotient)
        return {model_.value_of(cp::Sum(model_.quotient(x, y)) - is_too_high), range};
    const cp::Int result = model_.value_of(cp::Sum(rest) + model_.product(is_too_high, y));
    model_.restrict_domain(result, {range});
    return {result, range};
}

Translation::Translated Translation::element(const Atom& atom, std::vector<cp::Bool>& defined) {
    cp::Int position = variable_of(atom.operands[0], defined);
    cp::Ints items;
    cp::Range range{any_value.second, any_value.first};
    for (const Linear& item : std::span(atom.operands).subspan(1)) {
        items.push_back(variable_of(item, defined));
        const auto [min, max] = range_of(item);
        range = {std::min(range.first, min), std::max(range.second, max)};
    }
    const Value last = std::ssize(items) - 1;
    if (const auto [min, max] = range_of(atom.operands[0]); min < 0 || max > last) {
        const cp::Bool is_inside = model_.whether(cp::member_of_ranges(position, {{0, last}}));
        const cp::Int inside = model_.hidden(0, last);
        model_.add_if(is_inside, cp::Sum(inside) == position);
        model_.add_if(!is_inside, cp::Sum(inside) == 0);
        defined.push_back(is_inside);
        position = inside;
    }
    return {model_.element(items, position), range};
}

Translation::Translated Translation::function(const Atom& atom, std::vector<cp::Bool>& defined) {
    cp::Ints operands;
    std::vector<cp::Range> ranges;
    for (const Linear& operand : atom.operands) {
        operands.push_back(variable_of(operand, defined));
        ranges.push_back(range_of(operand));
    }
    const bool none_negative =
        std::ranges::all_of(ranges, [](cp::Range range) { return range.first >= 0; });
    if (atom.operation == Operation::absolute)
        return {model_.absolute(operands[0]), {0, magnitude_of(ranges[0])}};
    if (atom.operation == Operation::product) {
        const Wide most = Wide{magnitude_of(ranges[0])} * magnitude_of(ranges[1]);
        return {model_.product(operands[0], operands[1]),
                clamped_range(none_negative ? 0 : -most, most)};
    }
    if (atom.operation == Operation::power) {
        if (ranges[1].first < 0) {
            defined.push_back(model_.whether(cp::Sum(operands[1]) >= 0));
            operands[1] = model_.maximum({operands[1], 0});
        }
        return {model_.power(operands[0], operands[1]),
                {ranges[0].first >= 0 ? 0 : any_value.first, any_value.second}};
    }
    const bool is_maximum = atom.operation == Operation::maximum;
    const auto pick = [&](Value a, Value b) { return is_maximum == (a > b) ? a : b; };
    cp::Range range = ranges[0];
    for (const auto& [min, max] : ranges) range = {pick(range.first, min), pick(range.second, max)};
    return {is_maximum ? model_.maximum(operands) : model_.minimum(operands), range};
}

cp::Constraint Translation::constraint_of(const Atom& atom, std::vector<cp::Bool>& defined,
                                          bool needs_negation) {
    switch (atom.operation) {
        case Operation::at_most: return sum_of(atom.operands[0], defined) <= 0;
        case Operation::equal: return sum_of(atom.operands[0], defined) == 0;
        case Operation::not_equal: return sum_of(atom.operands[0], defined) != 0;
        case Operation::member:
            return cp::member(variable_of(atom.operands[0], defined), atom.numbers);
        default: break;
    }
    std::vector<cp::Bool> conditions;
    conditions.reserve(atom.operands.size());
    for (const Linear& operand : atom.operands) conditions.push_back(truth_of(operand));
    if (atom.operation == Operation::at_most_one)
        return needs_negation ? cp::sum(conditions) <= 1 : cp::at_most_one(conditions);
    if (atom.operation == Operation::exactly_one)
        return needs_negation ? cp::sum(conditions) == 1 : cp::exactly_one(conditions);
    return atom.operation == Operation::all   ? cp::all_of(conditions)
           : atom.operation == Operation::any ? cp::any_of(conditions)
                                              : cp::odd_number_of(conditions);
}

// The conditions that `joint`, all or any, joins into this one, however they are nested.
std::vector<Linear> Translation::parts_of(const Linear& condition, Operation joint) const {
    const Operation dual = joint == Operation::all ? Operation::any : Operation::all;
    std::vector<Linear> parts;
    std::vector<Linear> pending{condition};
    std::unordered_set<AtomId> opened;
    while (!pending.empty()) {
        Linear next = std::move(pending.back());
        pending.pop_back();
        const Atom* atom = next.is_constant() ? nullptr : &atoms_.list[next.terms()[0].atom];
        if (atom == nullptr || atom->operation != (is_negated(next) ? dual : joint)) {
            parts.push_back(std::move(next));
        } else if (opened.insert(next.terms()[0].atom).second) {
            for (auto part = atom->operands.rbegin(); part != atom->operands.rend(); ++part)
                pending.push_back(is_negated(next) ? part->negation() : *part);
        }
    }
    return parts;
}

// Nothing if the condition is better served by a variable of its own, or needs one.
std::optional<cp::Constraint> Translation::as_constraint(const Linear& condition) {
    if (condition.is_constant() || is_translated(condition.terms()[0].atom) ||
        !is_condition(atoms_.list[condition.terms()[0].atom].operation))
        return std::nullopt;
    std::vector<cp::Bool> defined;
    cp::Constraint constraint =
        constraint_of(atoms_.list[condition.terms()[0].atom], defined, is_negated(condition));
    if (!defined.empty()) return std::nullopt;
    return is_negated(condition) ? !std::move(constraint) : std::move(constraint);
}

void Translation::require_any(const std::vector<Linear>& conditions, std::string_view label) {
    if (conditions.size() == 1 || conditions.size() == 2) {
        if (const std::optional<cp::Constraint> last = as_constraint(conditions.back())) {
            return conditions.size() == 1 ? model_.add(*last, label)
                                          : model_.add_if(!truth_of(conditions[0]), *last, label);
        }
    }
    std::vector<cp::Bool> truths;
    truths.reserve(conditions.size());
    for (const Linear& condition : conditions) truths.push_back(truth_of(condition));
    model_.add(cp::any_of(truths), label);
}

void Translation::require(const Linear& condition, std::string_view label) {
    for (const Linear& part : parts_of(condition, Operation::all))
        require_any(parts_of(part, Operation::any), label);
}

}  // namespace bt::python
