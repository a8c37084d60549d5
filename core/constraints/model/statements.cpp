#include "constraints/model/statements.hpp"

#include <algorithm>
#include <cmath>

namespace bt::cp {
namespace {

std::optional<Wide> evaluate(const Element& element, const Valuation& value) {
    if (!is_position(value[element.index], element.items.size())) return std::nullopt;
    return value[element.items[as_index(value[element.index])]];
}
std::optional<Wide> evaluate(const Maximum& maximum, const Valuation& value) {
    return std::ranges::max(value[maximum.items]);
}
std::optional<Wide> evaluate(const Product& product, const Valuation& value) {
    return Wide{value[product.x]} * value[product.y];
}
std::optional<Wide> evaluate(const Division& division, const Valuation& value) {
    const Value x = value[division.x], y = value[division.y];
    if (y == 0) return std::nullopt;
    return division.gives_remainder ? x % y : x / y;
}

template <class Kind>
concept IsEvaluated = requires(const Kind& kind) { evaluate(kind, Valuation({})); };

// Of the signed variable of x, if x has this value.
std::optional<Value> without_offset(View x, Var var, std::optional<Wide> value) {
    if (!value || magnitude(*value - x.offset) > largest_value) return std::nullopt;
    return static_cast<Value>(x.var == var ? *value - x.offset : x.offset - *value);
}

}  // namespace

Lists<std::uint32_t> occurrences_in(const Formulation& model) {
    Lists<std::uint32_t>::Entries entries;
    for (std::uint32_t number = 0; const Statement& statement : model.statements) {
        for_each_variable(statement, [&](Var var) { entries.emplace_back(var >> 1, number); });
        ++number;
    }
    return {model.domains.size(), entries};
}

std::vector<bool> kept_variables(const Formulation& model) {
    std::vector<bool> is_kept(model.domains.size());
    const auto keep = [&](View x) { is_kept[x.var >> 1] = true; };
    keep({});
    keep(model.gain.value_or(View{}));
    for_each_term(model.phases, keep);
    for_each_term(model.hints, keep);
    return is_kept;
}

void erase_statements(Formulation& model, const std::vector<bool>& is_erased) {
    std::size_t kept = 0;
    for (std::size_t number = 0; number < model.statements.size(); ++number) {
        if (number < is_erased.size() && is_erased[number]) continue;
        if (kept++ != number) model.statements[kept - 1] = std::move(model.statements[number]);
    }
    model.statements.erase(model.statements.begin() + as_value(kept), model.statements.end());
}

bool has_small_numbers(const Formulation& model, const Statement& statement) {
    const auto size_of = [](Value value) { return std::abs(static_cast<double>(value)); };
    const auto reach = [&](View x) {
        const auto [least, most] = model.domains[x.var >> 1];
        return 1 + size_of(x.offset) + std::max(size_of(least), size_of(most));
    };
    double size = 0;
    if (const auto* sum = std::get_if<Comparison>(&statement.kind)) {
        size = size_of(sum->limit);
        for (const auto& [coefficient, x] : sum->addends) size += size_of(coefficient) * reach(x);
    } else {
        for_each_term(statement.kind, [&](View x) { size = std::max(size, reach(x)); });
    }
    return size < static_cast<double>(largest_value) / 16;
}

const Comparison* equation_in(const Statement& statement) {
    const auto* sum = std::get_if<Comparison>(&statement.kind);
    return sum != nullptr && sum->relation == Relation::equal &&
                   statement.enforcement.is_unconditional()
               ? sum
               : nullptr;
}

Statement equating(View x, View y, Source source) {
    return {Comparison{{{1, x}, {-1, y}}, Relation::equal, 0}, {}, source};
}

InSet among(View x, std::span<const Value> values) {
    InSet set{x, {}, true};
    for (const Value value : values) {
        if (set.ranges.empty() || set.ranges.back().second + 1 < value)
            set.ranges.emplace_back(value, value);
        set.ranges.back().second = value;
    }
    return set;
}

Choice choice_in(const Formulation& model, const Statement& statement) {
    Choice choice;
    if (!statement.enforcement.is_unconditional()) return {};
    if (const auto* one = std::get_if<AtMostOne>(&statement.kind)) {
        choice.needs_one = one->needs_one;
        for (const View b : one->booleans) {
            if (model.bounds_of(b).second == 0) continue;
            if (!is_open(model, b >= 1)) return {};
            choice.booleans.push_back(b.var);
        }
    } else if (const auto* sum = std::get_if<Comparison>(&statement.kind)) {
        Wide least = 0;
        for (const auto& [coefficient, x] : sum->addends) {
            if (magnitude(Wide{coefficient}) != 1 || !is_boolean(model, x.var)) return {};
            choice.booleans.push_back(coefficient > 0 ? x.var : x.var ^ 1);
            least += model.bounds_of(coefficient > 0 ? x : -x).first;
        }
        if (sum->relation == Relation::not_equal || sum->limit != least + 1) return {};
        choice.needs_one = sum->relation == Relation::equal;
    }
    std::ranges::sort(choice.booleans);
    const auto is_same = [](Var one, Var other) { return one >> 1 == other >> 1; };
    return std::ranges::adjacent_find(choice.booleans, is_same) == choice.booleans.end() ? choice
                                                                                         : Choice{};
}

const View* result_of(const Statement& statement) {
    if (!statement.enforcement.is_unconditional()) return nullptr;
    return std::visit(
        []<class Kind>(const Kind& kind) -> const View* {
            if constexpr (IsEvaluated<Kind>) return &kind.result;
            return nullptr;
        },
        statement.kind);
}

std::optional<Value> solve_for(Var var, const Statement& statement, const Valuation& value) {
    if (const Literal condition = statement.enforcement.condition; condition != always)
        return without_offset(indicator_of(condition), var, holds(statement.kind, value) ? 1 : 0);
    if (const Comparison* equation = equation_in(statement)) {
        Value rest = equation->limit;
        Comparison::Addend own{};
        for (const Comparison::Addend& addend : equation->addends) {
            if (addend.x.var >> 1 == var >> 1) {
                own = addend;
            } else {
                rest -= addend.coefficient * value[addend.x];
            }
        }
        if (own.coefficient == 0 || rest % own.coefficient != 0) return std::nullopt;
        return without_offset(own.x, var, rest / own.coefficient);
    }
    return std::visit(
        [&]<class Kind>(const Kind& kind) -> std::optional<Value> {
            if constexpr (IsEvaluated<Kind>)
                return without_offset(kind.result, var, evaluate(kind, value));
            return std::nullopt;
        },
        statement.kind);
}

bool is_met(const Statement& statement, const Valuation& value) {
    const auto [var, bound] = statement.enforcement.condition;
    if (value[View{var}] >= bound) return holds(statement.kind, value);
    return !statement.enforcement.is_reified || !holds(statement.kind, value);
}

}  // namespace bt::cp
