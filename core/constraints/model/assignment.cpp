#include "constraints/model/assignment.hpp"

#include <algorithm>
#include <stdexcept>

#include "constraints/model/definitions.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp {

bool holds(Constraint::Kind kind, std::span<const Value> values, std::span<const Value> numbers) {
    namespace is = definitions;
    using enum Constraint::Kind;
    const auto part = [&](std::size_t index, std::size_t parts) {
        return values.subspan(values.size() / parts * index, values.size() / parts);
    };
    const auto number = [&](std::size_t index) { return static_cast<std::size_t>(numbers[index]); };
    switch (kind) {
        case at_most: return std::is_lteq(is::compare_sum(numbers, values, numbers.back()));
        case equal: return std::is_eq(is::compare_sum(numbers, values, numbers.back()));
        case not_equal: return std::is_neq(is::compare_sum(numbers, values, numbers.back()));
        case any: return std::ranges::count(values, 1) != 0;
        case all: return std::ranges::count(values, 1) == std::ssize(values);
        case parity: return std::ranges::count(values, 1) % 2 != 0;
        case member: return is::member(values[0], numbers);
        case not_member: return !is::member(values[0], numbers);
        case element: return is::element(values[0], values[1], values.subspan(2));
        case maximum: return is::maximum(values[0], values.subspan(1));
        case product: return is::product(values[0], values[1], values[2]);
        case quotient: return is::quotient(values[0], values[1], values[2]);
        case remainder: return is::remainder(values[0], values[1], values[2]);
        case power: return is::power(values[0], values[1], values[2]);
        case all_different: return is::all_different(values);
        case table: return is::table(values, numbers, numbers.back());
        case regular:
            return is::regular(values, numbers[1], numbers[2], numbers.subspan(3),
                               numbers.subspan(3 + number(0) * number(1)));
        case cumulative: {
            const Value capacity = values.back();
            values = values.first(values.size() - 1);
            return is::cumulative(part(0, 3), part(1, 3), part(2, 3), capacity);
        }
        case disjunctive: return is::disjunctive(part(0, 2), part(1, 2), numbers[0] != 0);
        case circuit: return is::circuit(values, numbers[0] != 0);
        case inverse: return is::inverse(values.first(number(0)), values.subspan(number(0)));
        case lex:
            return is::lex(values.first(number(0)), values.subspan(number(0)), numbers[1] != 0);
        case cardinality:
            return is::cardinality(values.first(values.size() - numbers.size()), numbers,
                                   values.last(numbers.size()));
        case bin_packing:
            return is::bin_packing(values.first(numbers.size()), numbers,
                                   values.subspan(numbers.size()));
        case no_overlap: return is::no_overlap(part(0, 4), part(1, 4), part(2, 4), part(3, 4));
        case custom: break;
    }
    throw std::logic_error("a custom constraint has its own definition");
}

std::string fault_in(const Assignment& assignment, const Description& description) {
    for (std::size_t index = 0; index < assignment.size(); ++index) {
        const auto [least, most] = description.domains[index];
        if (assignment[index] < std::max(least, -largest_value) ||
            assignment[index] > std::min(most, largest_value))
            return variable_name(description, index) + " is outside its domain";
    }
    const auto value_of = [&](View x) {
        return x.offset + ((x.var & 1) != 0 ? -assignment[x.var >> 1] : assignment[x.var >> 1]);
    };
    std::vector<Value> values;
    for (std::size_t index = 0; index < description.statements.size(); ++index) {
        const Statement& statement = description.statements[index];
        const bool is_required = value_of({statement.condition.var}) >= statement.condition.bound;
        if (!is_required && !statement.is_reified) continue;
        values.resize(statement.term_count);
        std::ranges::transform(description.terms_of(statement), values.begin(), value_of);
        const bool is_true = statement.kind == Constraint::Kind::custom
                                 ? description.customs[statement.first_number]->holds(values)
                                 : holds(statement.kind, values, description.numbers_of(statement));
        if (is_true != is_required) return statement_name(description, index) + " does not hold";
    }
    return {};
}

}  // namespace bt::cp
