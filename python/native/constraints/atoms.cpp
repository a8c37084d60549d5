#include "python/native/constraints/atoms.hpp"

#include <array>
#include <bt/decimal.hpp>
#include <bt/errors.hpp>
#include <cstdlib>
#include <unordered_map>

namespace bt::python {
namespace {

Value raised_to(Value base, Value exponent) {
    if (std::abs(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
    Value result = 1;
    for (; exponent > 0; --exponent) result = narrowed(Wide{result} * base);
    return result;
}

std::optional<Value> result_of(const Atom& atom, const std::vector<Value>& operands) {
    const Value a = operands.empty() ? 0 : operands[0];
    const Value b = operands.size() < 2 ? 0 : operands[1];
    const auto rounds_up = [&] { return a % b != 0 && (a < 0) != (b < 0); };
    const auto true_ones = [&] { return std::ranges::count(operands, 1); };
    switch (atom.operation) {
        case Operation::product: return narrowed(Wide{a} * b);
        case Operation::quotient:
            return b == 0 ? std::nullopt : std::optional(a / b - (rounds_up() ? 1 : 0));
        case Operation::remainder:
            return b == 0 ? std::nullopt : std::optional(a % b + (rounds_up() ? b : 0));
        case Operation::power: return b < 0 ? std::nullopt : std::optional(raised_to(a, b));
        case Operation::absolute: return std::abs(a);
        case Operation::maximum: return std::ranges::max(operands);
        case Operation::minimum: return std::ranges::min(operands);
        case Operation::element:
            if (a < 0 || a >= std::ssize(operands) - 1) return std::nullopt;
            return operands[static_cast<std::size_t>(a) + 1];
        case Operation::at_most: return a <= 0;
        case Operation::equal: return a == 0;
        case Operation::not_equal: return a != 0;
        case Operation::member: return std::ranges::count(atom.numbers, a) != 0;
        case Operation::all: return true_ones() == std::ssize(operands);
        case Operation::any: return true_ones() != 0;
        case Operation::parity: return true_ones() % 2;
        case Operation::at_most_one: return true_ones() <= 1;
        case Operation::exactly_one: return true_ones() == 1;
        default: return std::nullopt;
    }
}

constexpr std::size_t most_shown = 8;

std::string atom_text(const Atoms& atoms, const Atom& atom, int depth) {
    constexpr std::array spellings{"",
                                   " * ",
                                   " // ",
                                   " % ",
                                   " ** ",
                                   "abs(",
                                   "maximum(",
                                   "minimum(",
                                   "element(",
                                   " <= ",
                                   " == ",
                                   " != ",
                                   "member(",
                                   "all_of(",
                                   "any_of(",
                                   "odd_number_of(",
                                   "at_most_one(",
                                   "exactly_one("};
    if (atom.operation == Operation::variable) return atoms.variables[atom.variable].name;
    if (depth > 2) return "...";
    const std::string spelling = spellings.at(static_cast<std::size_t>(atom.operation));
    const auto operand = [&](std::size_t index) {
        return atoms.text(atom.operands[index], depth + 1);
    };
    if (spelling.ends_with('(')) {
        std::string text = spelling;
        for (std::size_t index = 0; index < std::min(atom.operands.size(), most_shown); ++index)
            text += (index == 0 ? "" : ", ") + operand(index);
        return text + (atom.operands.size() > most_shown || !atom.numbers.empty() ? ", ...)" : ")");
    }
    if (is_condition(atom.operation)) {
        const Linear constant(atom.operands[0].constant());
        return '(' + atoms.text(atom.operands[0].plus(constant, -1), depth + 1) + spelling +
               std::to_string(-constant.constant()) + ')';
    }
    const auto factor = [&](std::size_t index) {
        const std::string text = operand(index);
        return text.find_first_of(" *-") == std::string::npos ? text : '(' + text + ')';
    };
    return '(' + factor(0) + spelling + factor(1) + ')';
}

}  // namespace

Linear Atoms::add(Atom atom) {
    list.push_back(std::move(atom));
    return Linear::of_atom(static_cast<AtomId>(list.size() - 1));
}

AtomId Atoms::add_variable(std::string name, cp::Range domain) {
    list.push_back({Operation::variable, static_cast<std::uint32_t>(variables.size())});
    variables.push_back({std::move(name), domain, static_cast<AtomId>(list.size() - 1)});
    return variables.back().atom;
}

std::optional<Value> Atoms::evaluate(const Linear& sum, std::span<const Value> values) const {
    const auto is_variable = [&](AtomId id) { return list[id].operation == Operation::variable; };
    std::unordered_map<AtomId, std::optional<Value>> results;
    const auto total_of = [&](const Linear& linear) -> std::optional<Value> {
        Value total = linear.constant();
        for (const auto& [coefficient, id] : linear.terms()) {
            if (is_variable(id) &&
                (list[id].variable >= values.size() || values[list[id].variable] == undeclared))
                throw InputError(
                    "a variable was declared after this solution was found, or in a copy of its "
                    "model");
            const std::optional<Value> value =
                is_variable(id) ? values[list[id].variable] : results.at(id);
            if (!value) return std::nullopt;
            total = narrowed(total + Wide{coefficient} * *value);
        }
        return total;
    };
    for (const AtomId id : needed_by(sum, is_variable)) {
        const Atom& atom = list[id];
        std::vector<Value> operands;
        for (const Linear& operand : atom.operands) {
            if (const std::optional<Value> value = total_of(operand)) operands.push_back(*value);
        }
        std::optional<Value>& result = results[id];
        if (operands.size() == atom.operands.size()) {
            result = result_of(atom, operands);
        } else if (is_condition(atom.operation)) {
            result = 0;
        }
    }
    return total_of(sum);
}

std::string Atoms::text(const Linear& sum, int depth, int decimal_places) const {
    std::string text;
    const auto add_signed = [&](Value number, const std::string& name) {
        text += text.empty() ? (number < 0 ? "-" : "") : (number < 0 ? " - " : " + ");
        if (name.empty() || std::abs(number) != 1 || decimal_places != 0)
            text += Decimal{std::abs(number), decimal_places}.text() + (name.empty() ? "" : "*");
        text += name;
    };
    const std::size_t size = sum.terms().size();
    for (std::size_t index = 0; index < std::min(size, most_shown); ++index) {
        const Term term = sum.terms()[index];
        add_signed(term.coefficient, atom_text(*this, list[term.atom], depth));
    }
    if (size > most_shown) text += " + ...";
    if (sum.constant() != 0 || size == 0) add_signed(sum.constant(), "");
    return text;
}

}  // namespace bt::python
