// A sum differs from a number, if a condition holds.
#include <algorithm>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class PairNotEqual final : public Propagator {
public:
    PairNotEqual(View x, View y, Literal condition) : x_(x), y_(y), condition_(condition) {}

    bool propagate(Store& store) const override {
        const bool is_x_fixed = store.is_fixed(x_);
        if (!is_x_fixed && !store.is_fixed(y_)) return true;
        const View fixed = is_x_fixed ? x_ : y_;
        const View other = is_x_fixed ? y_ : x_;
        const Value value = store.min(fixed);
        if (store.is_true(condition_)) {
            return store.remove(other, value, [&](Explanation& why) {
                why.add_equal(fixed, value);
                if (condition_ != always) why.add(condition_);
            });
        }
        if (!store.is_fixed(other) || store.min(other) != value) return true;
        return store.set(~condition_, [&](Explanation& why) {
            why.add_equal(fixed, value);
            why.add_equal(other, value);
        });
    }

private:
    View x_, y_;
    Literal condition_;
};

class SumNotEqual final : public Propagator {
public:
    SumNotEqual(Linear linear, Literal condition)
        : linear_(std::move(linear)), condition_(condition) {}

    bool propagate(Store& store) const override {
        if (store.is_false(condition_)) return true;
        const Term* open = nullptr;
        Wide rest = linear_.limit;
        for (const Term& term : linear_.terms) {
            if (store.is_fixed({term.var})) {
                rest -= Wide{term.coefficient} * store.min({term.var});
            } else if (std::exchange(open, &term) != nullptr) {
                return true;
            }
        }
        const auto reason = [&](Explanation& why) {
            for (const Term& term : linear_.terms) {
                if (&term != open) why.add_equal({term.var}, why.min({term.var}));
            }
            if (open != nullptr) why.add(condition_);
        };
        if (open == nullptr) return rest != 0 || store.set(~condition_, reason);
        if (!store.is_true(condition_) || rest % open->coefficient != 0) return true;
        return store.remove({open->var}, clamped(rest / open->coefficient), reason);
    }

private:
    Linear linear_;
    Literal condition_;
};

// A few Booleans get a clause for each way to reach the limit. Those are rows of the relaxation
// too.
bool post_as_clauses(Builder& builder, const Linear& linear, Literal condition) {
    constexpr std::size_t most_terms = 4;
    const auto is_boolean = [&](Term term) { return builder.width({term.var}) == 2; };
    if (linear.terms.size() > most_terms || !std::ranges::all_of(linear.terms, is_boolean))
        return false;
    std::vector<Literal> rises;
    rises.reserve(linear.terms.size());
    for (const Term term : linear.terms) rises.push_back({term.var, builder.max({term.var})});
    const Wide room = linear.limit - linear.min(builder);
    for (unsigned risen = 0; risen < 1U << rises.size(); ++risen) {
        std::vector<Literal> clause{~condition};
        Wide total = 0;
        for (std::size_t place = 0; place < rises.size(); ++place) {
            const bool has_risen = (risen >> place & 1) != 0;
            total += has_risen ? linear.terms[place].coefficient : 0;
            clause.push_back(has_risen ? ~rises[place] : rises[place]);
        }
        if (total == room) builder.clause(std::move(clause));
    }
    return true;
}

}  // namespace

void post_not_equal(Builder& builder, Linear linear, Literal condition) {
    constexpr std::size_t most_values = 256;
    constexpr Value least_ordered_width = 100'000;
    if (builder.is_false(condition)) return;
    if (builder.is_true(condition)) condition = always;
    linear.normalize(builder);
    const Wide least = linear.min(builder);
    const Wide most = linear.max(builder);
    if (linear.limit < least || linear.limit > most) return;
    if (linear.terms.empty()) return builder.require(~condition);
    // At either end of the sum's range, it is an inequality.
    if (linear.terms.size() > 1 && (linear.limit == least || linear.limit == most)) {
        if (linear.limit == least) linear = linear.negated();
        --linear.limit;
        return post_at_most(builder, std::move(linear), condition);
    }
    if (!linear.reduce()) return;
    if ((linear.terms[0].var & 1) != 0) linear = linear.negated();
    const std::vector<Term> terms = linear.terms;
    const View x{terms[0].var};
    if (terms.size() == 1) {
        const auto value = static_cast<Value>(linear.limit);
        if (condition == always) return builder.exclude(x, value);
        return builder.implies(condition, ~builder.equals(x, value));
    }
    if (linear.is_difference()) {
        const View y = -View{terms[1].var} + static_cast<Value>(linear.limit);
        if (condition == always && y.offset == 0) builder.differing.emplace_back(x.var, y.var);
        if (builder.width(x) == 2 && builder.width(y) == 2) {
            for (const Value value : builder.values(x))
                builder.clause({~condition, ~builder.equals(x, value), ~builder.equals(y, value)});
            return;
        }
        // Between wide variables, what can be learnt is which of them is less.
        if (builder.learns() &&
            std::min(builder.width(x), builder.width(y)) > least_ordered_width) {
            const Literal is_less = builder.new_boolean();
            const Literal is_more = condition == always ? ~is_less : builder.new_boolean();
            builder.clause({~condition, is_less, is_more});
            builder.difference(x, 1, y, is_less);
            builder.difference(y, 1, x, is_more);
        }
        builder.add(std::make_unique<PairNotEqual>(x, y, condition), {Priority::constant, 3});
    } else if (builder.learns() && post_as_clauses(builder, linear, condition)) {
        return;
    } else {
        builder.add(std::make_unique<SumNotEqual>(std::move(linear), condition),
                    {Priority::linear, 3 + terms.size() / 2});
    }
    for (const Term& term : terms) {
        // A value that cannot be taken out of a wide domain is passed when a bound reaches it.
        if (builder.enumerate({term.var}, most_values)) {
            builder.on_fix({term.var});
        } else {
            builder.on_bounds({term.var});
        }
    }
    builder.on_true(condition);
}

}  // namespace bt::cp
