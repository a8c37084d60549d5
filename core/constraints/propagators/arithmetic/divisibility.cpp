// The wide terms of an equation add up to a multiple of their common divisor, so the others must be
// able to make up the rest. Bounds alone would creep to that contradiction, one step at a time.
#include <algorithm>
#include <numeric>
#include <utility>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

constexpr Value least_wide = 10'000;

class Divisibility final : public Propagator {
public:
    Divisibility(Linear linear, Literal condition)
        : linear_(std::move(linear)), condition_(condition) {}

    bool propagate(Store& store) const override {
        const auto is_wide = [&](View x) { return store.max(x) - store.min(x) >= least_wide; };
        Value divisor = 0;
        Wide least = linear_.limit, most = linear_.limit;  // of what the wide terms add up to
        for (const auto [coefficient, var] : linear_.terms) {
            if (is_wide({var})) {
                divisor = std::gcd(divisor, coefficient);
            } else {
                least -= Wide{coefficient} * store.max({var});
                most -= Wide{coefficient} * store.min({var});
            }
        }
        if (divisor < 2 || floor_quotient<Wide>(most, divisor) * divisor >= least) return true;
        return store.set(~condition_, [&](Explanation& why) {
            for (const Term term : linear_.terms) {
                if (!is_wide({term.var})) why.add_bounds({term.var});
            }
        });
    }

private:
    Linear linear_;
    Literal condition_;
};

}  // namespace

void add_divisibility(Builder& builder, const Linear& linear, Literal condition) {
    constexpr std::size_t most_terms = 16;
    const auto may_creep = [&](Term term) {
        return term.coefficient > 1 && builder.width({term.var}) > least_wide;
    };
    if (linear.terms.size() > most_terms || std::ranges::count_if(linear.terms, may_creep) < 2)
        return;
    builder.add(std::make_unique<Divisibility>(linear, condition),
                {Priority::constant, 4 * linear.terms.size()});
    for (const Term term : linear.terms) builder.on_bounds({term.var});
}

}  // namespace bt::cp
