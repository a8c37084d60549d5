// The builder's domains: bounds, gaps, and the Booleans that stand for single values.
#include <algorithm>
#include <bt/stop.hpp>
#include <utility>

#include "constraints/engine/builder.hpp"

namespace bt::cp {
namespace {

// A variable gets a bit for each value up to this width, if a constraint can use it.
constexpr Value usual_width = 4096;

struct Positive {
    Var var;
    Value value;
};

Positive positive(View x, Value value) {
    return {x.var & ~1U, (x.var & 1) != 0 ? x.offset - value : value - x.offset};
}

// The first gap that does not end before the value.
auto gap_from(const std::vector<Range>& gaps, Value value) {
    return std::ranges::lower_bound(gaps, value, {}, &Range::second);
}

}  // namespace

bool Builder::contains(View x, Value value) const {
    if (value < min(x) || value > max(x)) return false;
    if (!has_gaps_[x.var >> 1]) return true;
    const auto [var, own] = positive(x, value);
    const std::vector<Range>& gaps = gaps_.at(var);
    const auto gap = gap_from(gaps, own);
    return gap == gaps.end() || gap->first > own;
}

std::vector<Value> Builder::values(View x) const {
    std::vector<Value> result;
    for (Value value = min(x); value <= max(x); ++value) {
        if (contains(x, value)) result.push_back(value);
    }
    return result;
}

std::vector<Range> Builder::ranges(View x) const {
    const View own{x.var & ~1U};
    std::vector<Range> result{{min(own), max(own)}};
    for (const auto& [first, last] : gaps_of(own.var))
        result.emplace_back(last + 1, std::exchange(result.back().second, first - 1));
    if (x.var != own.var) std::ranges::reverse(result);
    for (auto& [first, last] : result) {
        if (x.var != own.var) first = -std::exchange(last, -first);
        first += x.offset;
        last += x.offset;
    }
    return result;
}

// Those that lie between the bounds of the positive variable.
std::span<const Range> Builder::gaps_of(Var var) const {
    if (!has_gaps_[var >> 1]) return {};
    const std::vector<Range>& gaps = gaps_.at(var);
    return {gap_from(gaps, min({var})), gap_from(gaps, max({var}))};
}

Value Builder::count_values(View x) const {
    Value count = width(x);
    for (const auto& [first, last] : gaps_of(x.var & ~1U)) count -= last - first + 1;
    return count;
}

void Builder::require(Literal literal) {
    if (is_true(literal)) return;
    if (is_false(literal)) throw Contradiction{};
    if (guarded_equalities_.contains(literal.var >> 1)) return add_clause({literal});
    bounds_[literal.var] = literal.bound;
    if (has_gaps_[literal.var >> 1]) pass_gaps(literal.var & ~1U);
}

void Builder::require_between(View x, Value least, Value most) {
    require(x >= clamped(least));
    require(x <= clamped(most));
}

void Builder::pass_gaps(Var var) {
    const std::vector<Range>& gaps = gaps_.at(var);
    if (!contains({var}, min({var}))) bounds_[var] = gap_from(gaps, min({var}))->second + 1;
    if (!contains({var}, max({var}))) bounds_[var ^ 1] = 1 - gap_from(gaps, max({var}))->first;
}

void Builder::exclude(View x, std::span<const Range> gaps) {
    std::vector<Range> added;
    for (auto [first, last] : gaps) {
        first = std::max(first, min(x));
        last = std::min(last, max(x));
        if (first > last) continue;
        const Value one_end = positive(x, first).value;
        const Value other_end = positive(x, last).value;
        added.emplace_back(std::min(one_end, other_end), std::max(one_end, other_end));
    }
    if (added.empty()) return;
    grow(64 + 2 * sizeof(Range) * added.size());
    const Var var = x.var & ~1U;
    const std::span<const Range> known = gaps_of(var);
    std::ranges::sort(added);
    const auto middle = added.insert(added.end(), known.begin(), known.end());
    std::inplace_merge(added.begin(), middle, added.end());
    std::vector<Range> merged;
    for (const Range& gap : added) {
        if (merged.empty() || gap.first > merged.back().second + 1) merged.push_back(gap);
        merged.back().second = std::max(merged.back().second, gap.second);
    }
    if (merged.front() == Range{min({var}), max({var})}) throw Contradiction{};
    gaps_[var] = std::move(merged);
    has_gaps_[var >> 1] = true;
    pass_gaps(var);
}

void Builder::exclude(View x, Value value) {
    const Range gap{value, value};
    exclude(x, {&gap, 1});
}

void Builder::require_one_of(View x, std::span<const Value> values) {
    if (values.empty()) throw Contradiction{};
    require_between(x, values.front(), values.back());
    std::vector<Range> gaps;
    for (std::size_t index = 1; index < values.size(); ++index)
        gaps.emplace_back(values[index - 1] + 1, values[index] - 1);
    exclude(x, gaps);
}

Builder::Enumeration* Builder::enumeration_of(Var var, Value most_width) {
    var &= ~1U;
    if (const auto known = enumerations_.find(var); known != enumerations_.end())
        return &known->second;
    if (width({var}) <= 2 || width({var}) > most_width) return nullptr;
    const Enumeration fresh{min({var}), static_cast<std::uint32_t>(width({var}))};
    return &enumerations_.emplace(var, fresh).first->second;
}

bool Builder::enumerate(View x, std::size_t most_values) {
    if (width(x) <= 2) return true;
    const Value most = static_cast<Value>(std::min<std::size_t>(most_values, INT32_MAX));
    Enumeration* enumeration = enumeration_of(x.var, std::max(most, usual_width));
    if (enumeration == nullptr) return false;
    // To explain a removal takes a Boolean for each value.
    if (!enumeration->is_exact) enumeration->is_exact = !learns() || count_values(x) <= most;
    return enumeration->is_exact;
}

Var& Builder::equality_of(Enumeration& enumeration, Value value) {
    if (enumeration.equalities.empty()) grow(3 * sizeof(Var) * enumeration.width);
    enumeration.equalities.resize(enumeration.width);
    return enumeration.equalities[static_cast<std::size_t>(value - enumeration.base)];
}

void Builder::link_equality(Var var, Value value, Var boolean) {
    equality_of(enumerations_.at(var), value) = boolean;
    if (is_guarded()) guarded_equalities_.insert(boolean >> 1);
    if (value != min({var})) add_trigger(truth_of(boolean), Trigger::bound, var, 0, value);
    if (value != max({var})) add_trigger(truth_of(boolean), Trigger::bound, var ^ 1, 0, -value);
    add_trigger(~truth_of(boolean), Trigger::removal, var, 0, value);
}

Literal Builder::equals(View x, Value value) {
    if (!contains(x, value)) return never;
    if (is_fixed(x)) return always;
    if (width(x) == 2) return value == min(x) ? x <= value : x >= value;
    const auto [var, own] = positive(x, value);
    if (Enumeration* enumeration = enumeration_of(var, usual_width)) {
        if (equality_of(*enumeration, own) == 0) link_equality(var, own, new_boolean().var);
        return truth_of(equality_of(*enumeration, own));
    }
    if (value == min(x) || value == max(x)) return value == min(x) ? x <= value : x >= value;
    const auto [known, is_new] = wide_equalities_.try_emplace({var, own});
    if (is_new) {
        grow(80);
        const Literal boolean = known->second = new_boolean();
        implies(boolean, x >= value);
        implies(boolean, x <= value);
        clause({boolean, x <= value - 1, x >= value + 1});
    }
    return known->second;
}

View Builder::indicator(Literal literal) {
    if (is_true(literal) || is_false(literal)) return constant(is_true(literal) ? 1 : 0);
    if (width({literal.var}) == 2) return indicator_of(literal);
    const Literal boolean = new_boolean();
    implies(boolean, literal);
    implies(literal, boolean);
    return indicator_of(boolean);
}

void Builder::define_equality(View x, Value value, Literal literal) {
    const bool is_open_boolean = literal == truth_of(literal.var) && !is_true(literal) &&
                                 !is_false(literal) && network_.initial[literal.var & ~1U] == 0 &&
                                 network_.initial[literal.var | 1] == -1;
    if (is_open_boolean && !is_guarded() && width(x) > 2 && contains(x, value)) {
        const auto [var, own] = positive(x, value);
        Enumeration* enumeration = enumeration_of(var, usual_width);
        if (enumeration != nullptr && equality_of(*enumeration, own) == 0) {
            ++network_.degrees[var >> 1];
            return link_equality(var, own, literal.var);
        }
    }
    if (is_false(literal)) return exclude(x, value);
    const Literal equality = equals(x, value);
    implies(literal, equality);
    implies(equality, literal);
}

// Where a row has the Boolean of some value, the relaxation must know how those Booleans are tied.
void Builder::add_rows_of_equalities() {
    std::vector<bool> is_in_row(bounds_.size() / 2);
    for (const Row& row : network_.rows) {
        for (const Term& term : row.terms) is_in_row[term.var >> 1] = true;
    }
    const auto is_used = [&](Var boolean) { return boolean != 0 && is_in_row[boolean >> 1]; };
    for (auto& [var, enumeration] : enumerations_) {
        if (enumeration.has_rows || std::ranges::none_of(enumeration.equalities, is_used)) continue;
        throw_if_stopped();
        if (enumeration.is_exact) {
            for (const Value value : values({var})) equals({var}, value);
        }
        std::vector<Term> ones;
        std::vector<Term> weighted{{-1, var}};
        std::vector<Var> booleans;
        Wide one = 1;
        Wide total = -min({var});
        bool is_complete = true;
        for (const Value value : values({var})) {
            const Var boolean =
                enumeration.equalities[static_cast<std::size_t>(value - enumeration.base)];
            is_complete = is_complete && boolean != 0;
            if (boolean == 0) continue;
            booleans.push_back(boolean >> 1);
            ones.push_back({1, boolean});
            if (value != min({var})) weighted.push_back({value - min({var}), boolean});
            one -= boolean & 1;
            total -= (boolean & 1) * Wide{value - min({var})};
        }
        std::ranges::sort(booleans);
        if (std::ranges::adjacent_find(booleans) != booleans.end()) continue;
        add_row(ones, is_complete ? std::optional(one) : std::nullopt, one);
        if (is_in_row[var >> 1])
            add_row(weighted, is_complete ? std::optional(total) : std::nullopt, total);
    }
}

void Builder::finish_domains() {
    for (const auto& [var, gaps] : gaps_) {
        if (enumeration_of(var, usual_width) != nullptr) continue;
        for (const auto& [first, last] : gaps) {
            if (first > min({var}) && last < max({var}))
                clause({View{var} <= first - 1, View{var} >= last + 1});
        }
    }
    for (auto& [var, enumeration] : enumerations_) {
        // The engine makes the Booleans that it needs, and must have a place for each.
        if (learns() && enumeration.is_exact) equality_of(enumeration, enumeration.base);
    }
    if (keeps_rows()) add_rows_of_equalities();
    network_.variables = static_cast<std::uint32_t>(bounds_.size() / 2);
    network_.value_sets.resize(network_.variables);
    for (const auto& [var, enumeration] : enumerations_) fill_value_set(var, enumeration);
}

void Builder::fill_value_set(Var var, const Enumeration& enumeration) {
    ValueSet& set = network_.value_sets[var >> 1];
    set = {enumeration.base, enumeration.width, new_cells((enumeration.width + 63) / 64, 0)};
    const auto add_values = [&](Value least, Value most) {
        for (Value place = least - set.base; place <= most - set.base; place = (place | 63) + 1) {
            const Value last = std::min(most - set.base, place | 63);
            cells_[set.first_word + static_cast<std::size_t>(place / 64)] |=
                static_cast<Value>(~0ULL << place % 64 & ~0ULL >> (63 - last % 64));
        }
    };
    Value least = min({var});
    for (const auto& [first, last] : gaps_of(var))
        add_values(std::exchange(least, last + 1), first - 1);
    add_values(least, max({var}));

    set.is_exact = learns() && enumeration.is_exact;
    const std::vector<Var>& equalities = enumeration.equalities;
    if (equalities.empty()) return;
    throw_if_stopped();
    set.first_equality = static_cast<std::uint32_t>(network_.equalities.size());
    network_.equalities.insert(network_.equalities.end(), equalities.begin(), equalities.end());
    network_.equality_bits.resize(cells_.size());
    for (std::uint32_t place = 0; place < set.width; ++place) {
        if (equalities[place] == 0) continue;
        if (contains({var}, set.base + place)) {
            network_.equality_bits[set.first_word + place / 64] |= 1ULL << place % 64;
        } else {
            network_.facts.push_back(~truth_of(equalities[place]));
        }
    }
}

}  // namespace bt::cp
