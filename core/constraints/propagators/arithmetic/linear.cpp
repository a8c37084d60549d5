// Puts a linear constraint in its normal form, and finds the cheapest way to propagate it.
#include "constraints/propagators/arithmetic/linear.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <numeric>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// No sum of terms passes this, so that a few such sums can be added.
constexpr Wide largest_sum = Wide{1} << 124;

[[noreturn]] void throw_sum_too_large() {
    throw InputError("this sum is too large to compute exactly; give it smaller numbers or bounds");
}

// Multiplied by a variable's value, it cannot wrap.
Wide checked_total(Wide total) {
    if (magnitude(total) > largest_sum) throw_sum_too_large();
    return total;
}

void narrow_to_limit(Builder& builder, const Linear& linear) {
    const Wide slack = linear.limit - linear.min(builder);
    if (slack < 0) throw Contradiction{};
    for (const auto [coefficient, var] : linear.terms) {
        const View x{var};
        if (Wide{coefficient} * (builder.width(x) - 1) > slack)
            builder.require(x <= clamped(builder.min(x) + slack / coefficient));
    }
}

// True if clauses or an edge have expressed it.
bool post_without_propagator(Builder& builder, const Linear& linear, Literal condition) {
    // A term that alone makes up the excess satisfies the constraint when it is below its maximum.
    const Wide excess = linear.max(builder) - linear.limit;
    std::vector<Literal> escapes;
    if (!builder.is_true(condition)) escapes.push_back(~condition);
    Linear rest({}, linear.limit);
    for (const Term& term : linear.terms) {
        const View x{term.var};
        if (term.coefficient >= excess) {
            escapes.push_back(x <= builder.max(x) - 1);
            rest.limit -= Wide{term.coefficient} * builder.max(x);
        } else {
            rest.terms.push_back(term);
            if (rest.terms.size() > 2) return false;
        }
    }
    rest.reduce();
    if (rest.terms.size() < 2) {
        if (!rest.terms.empty()) escapes.push_back(View{rest.terms[0].var} <= clamped(rest.limit));
        builder.clause(std::move(escapes));
        return true;
    }
    if (escapes.size() > 1) return false;
    const Literal guard = escapes.empty() ? always : ~escapes[0];
    if (rest.limit < rest.min(builder)) {
        builder.require(~guard);
        return true;
    }
    if (rest.is_difference()) {
        builder.difference({rest.terms[0].var}, static_cast<Value>(-rest.limit),
                           -View{rest.terms[1].var}, guard);
        return true;
    }
    if (builder.width({rest.terms[0].var}) != 2) std::swap(rest.terms[0], rest.terms[1]);
    const View x{rest.terms[0].var};
    if (builder.width(x) != 2) return false;
    for (const Value value : {builder.min(x), builder.max(x)}) {
        const Wide room = rest.limit - Wide{rest.terms[0].coefficient} * value;
        const Value most = clamped(floor_quotient<Wide>(room, rest.terms[1].coefficient));
        builder.clause({~guard, x <= value - 1, View{rest.terms[1].var} <= most});
    }
    return true;
}

void post_inequality(Builder& builder, Linear linear, Literal condition, bool adds_row) {
    if (builder.is_false(condition)) return;
    linear.normalize(builder);
    if (builder.is_true(condition)) {
        condition = always;
        narrow_to_limit(builder, linear);
        linear.normalize(builder);
    }
    linear.reduce();
    if (linear.max(builder) <= linear.limit) return;
    if (linear.min(builder) > linear.limit) return builder.require(~condition);
    // A clause over Booleans brings its own row.
    const Wide excess = linear.max(builder) - linear.limit;
    if (adds_row && !std::ranges::all_of(linear.terms, [&](Term term) {
            return term.coefficient >= excess && builder.width({term.var}) == 2;
        }))
        add_inequality_row(builder, linear, condition);
    if (!post_without_propagator(builder, linear, condition))
        add_at_most(builder, std::move(linear), condition);
}

// Lists the solutions of an equation in two or three variables, unless they are too many.
bool post_as_table(Builder& builder, Linear linear) {
    constexpr Wide most_rows = 20'000;
    std::ranges::sort(linear.terms, {}, [&](Term term) { return builder.width({term.var}); });
    if (linear.terms.size() == 2) linear.terms.insert(linear.terms.begin(), {1, 0});
    const std::vector<View> views{
        {linear.terms[0].var}, {linear.terms[1].var}, {linear.terms[2].var}};
    if (Wide{builder.width(views[0])} * builder.width(views[1]) > most_rows) return false;
    std::vector<Value> rows;
    const std::vector<Value> seconds = builder.values(views[1]);
    for (const Value first : builder.values(views[0])) {
        for (const Value second : seconds) {
            const Wide rest = linear.limit - Wide{linear.terms[0].coefficient} * first -
                              Wide{linear.terms[1].coefficient} * second;
            if (rest % linear.terms[2].coefficient == 0)
                rows.insert(rows.end(),
                            {first, second, clamped(rest / linear.terms[2].coefficient)});
        }
    }
    post_rows(builder, views, rows);
    return true;
}

}  // namespace

Linear::Linear(std::initializer_list<std::pair<Value, View>> addends, Wide its_limit)
    : limit(its_limit) {
    for (const auto& [coefficient, x] : addends) add(coefficient, x);
}

void Linear::add(Value coefficient, View x) {
    limit = checked_total(limit - Wide{coefficient} * x.offset);
    terms.push_back({coefficient, x.var});
}

void Linear::normalize(const Builder& builder) {
    if (!std::ranges::is_sorted(terms, {}, &Term::var)) std::ranges::sort(terms, {}, &Term::var);
    std::size_t kept = 0;
    Wide size = 0;
    for (std::size_t index = 0; index < terms.size();) {
        const View x{terms[index].var & ~1U};
        Wide coefficient = 0;
        for (; index < terms.size() && terms[index].var >> 1 == x.var >> 1; ++index) {
            const Wide own = terms[index].coefficient;
            coefficient += terms[index].var == x.var ? own : -own;
        }
        if (x.var == 0 || coefficient == 0) continue;
        if (magnitude(coefficient) > INT64_MAX) throw_sum_too_large();
        if (builder.is_fixed(x)) {
            limit = checked_total(limit - coefficient * builder.min(x));
            continue;
        }
        const Value reach = std::max(-builder.min(x), builder.max(x));
        size = checked_total(size + magnitude(coefficient) * reach);
        terms[kept++] = {static_cast<Value>(magnitude(coefficient)),
                         coefficient > 0 ? x.var : x.var ^ 1};
    }
    terms.resize(kept);
}

bool Linear::reduce() {
    Value factor = 0;
    for (const Term& term : terms) {
        factor = std::gcd(factor, term.coefficient);
        if (factor == 1) return true;
    }
    if (factor == 0) return true;
    for (Term& term : terms) term.coefficient /= factor;
    const bool is_exact = limit % factor == 0;
    limit = floor_quotient<Wide>(limit, factor);
    return is_exact;
}

Linear Linear::negated() const {
    Linear result = *this;
    for (Term& term : result.terms) term.var ^= 1;
    result.limit = -limit;
    return result;
}

Wide Linear::min(const Builder& builder) const {
    Wide total = 0;
    for (const auto [coefficient, var] : terms) total += Wide{coefficient} * builder.min({var});
    return total;
}

Wide Linear::max(const Builder& builder) const {
    Wide total = 0;
    for (const auto [coefficient, var] : terms) total += Wide{coefficient} * builder.max({var});
    return total;
}

// A condition joins the row with the least coefficient that frees it. A large one says too little.
void add_inequality_row(Builder& builder, const Linear& linear, Literal condition) {
    constexpr Wide largest_coefficient = 10'000;
    if (!builder.keeps_rows() || linear.terms.size() < 2) return;
    if (builder.is_true(condition))
        return builder.add_row(linear.terms, std::nullopt, linear.limit);
    const Wide excess = linear.max(builder) - linear.limit;
    if (excess <= 0 || excess > largest_coefficient || builder.width({condition.var}) != 2) return;
    Linear row = linear;
    row.add(static_cast<Value>(excess), indicator_of(condition) - 1);
    row.normalize(builder);
    builder.add_row(row.terms, std::nullopt, row.limit);
}

void post_at_most(Builder& builder, Linear linear, Literal condition) {
    post_inequality(builder, std::move(linear), condition, true);
}

void post_equal(Builder& builder, Linear linear, Literal condition, bool by_values) {
    if (builder.is_false(condition)) return;
    linear.normalize(builder);
    const bool is_sure = builder.is_true(condition);
    if (is_sure) {
        narrow_to_limit(builder, linear);
        narrow_to_limit(builder, linear.negated());
        linear.normalize(builder);
    }
    if (!linear.reduce() || linear.limit < linear.min(builder) ||
        linear.limit > linear.max(builder))
        return builder.require(~condition);
    if (linear.terms.empty()) return;
    const View first{linear.terms[0].var};
    if (linear.terms.size() == 1) {
        const auto value = static_cast<Value>(linear.limit);
        if (is_sure) return builder.require_between(first, value, value);
        return builder.implies(condition, builder.equals(first, value));
    }
    if (is_sure) builder.add_row(linear.terms, linear.limit, linear.limit);
    if (linear.is_difference()) {
        const View second = -View{linear.terms[1].var} + static_cast<Value>(linear.limit);
        // Positive views are quicker to read.
        if ((first.var & 1) != 0) return post_same(builder, -first, -second, condition);
        return post_same(builder, first, second, condition);
    }
    if (is_sure && by_values && linear.terms.size() <= 3 && post_as_table(builder, linear)) return;
    add_divisibility(builder, linear, condition);
    post_inequality(builder, linear.negated(), condition, !is_sure);
    post_inequality(builder, std::move(linear), condition, !is_sure);
}

void Comparison::post(Builder& builder, const Enforcement& enforcement) const {
    Linear linear({}, limit);
    linear.terms.reserve(addends.size());
    for (const auto& [coefficient, x] : addends) linear.add(coefficient, x);
    linear.normalize(builder);
    const Literal if_true = enforcement.condition;
    const Literal if_false = enforcement.is_reified ? ~enforcement.condition : never;
    if (relation == Relation::at_most) {
        if (enforcement.is_reified) {
            Linear opposite = linear.negated();
            --opposite.limit;
            post_at_most(builder, std::move(opposite), if_false);
        }
        return post_at_most(builder, std::move(linear), if_true);
    }
    const bool is_equal = relation == Relation::equal;
    const Literal if_equal = is_equal ? if_true : if_false;
    const Literal if_different = is_equal ? if_false : if_true;
    if (enforcement.is_reified && linear.terms.size() == 1 && !builder.is_true(if_equal)) {
        if (!linear.reduce()) return builder.require(if_different);
        return builder.define_equality({linear.terms[0].var}, clamped(linear.limit), if_equal);
    }
    if (!builder.is_false(if_different)) post_not_equal(builder, linear, if_different);
    post_equal(builder, std::move(linear), if_equal, enforcement.by_values);
}

}  // namespace bt::cp
