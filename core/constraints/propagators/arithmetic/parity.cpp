// An odd number of Booleans are true.
#include <algorithm>
#include <utility>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Each bit is 0 or 1, and their sum has this parity.
class ParityPropagator final : public Propagator {
public:
    ParityPropagator(std::vector<View> bits, Value parity)
        : bits_(std::move(bits)), parity_(parity) {}

    bool propagate(Store& store) const override {
        std::size_t open = bits_.size();
        Value missing = parity_;
        // A search tends to fix the first variables first, so open ones are found from the end.
        for (std::size_t index = bits_.size(); index-- > 0;) {
            if (store.is_fixed(bits_[index])) {
                missing ^= store.min(bits_[index]);
            } else if (std::exchange(open, index) != bits_.size()) {
                return true;
            }
        }
        if (open == bits_.size()) return missing == 0 || store.fail(Lazily(open));
        return store.set(missing == 1 ? bits_[open] >= 1 : bits_[open] <= 0, Lazily(open));
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t open) const override {
        for (std::size_t index = 0; index < bits_.size(); ++index) {
            const View bit = bits_[index];
            if (index != open) why.add(why.min(bit) == 1 ? bit >= 1 : bit <= 0);
        }
    }

private:
    std::vector<View> bits_;
    Value parity_;
};

void post_odd(Builder& builder, std::vector<View> terms) {
    constexpr std::size_t most_for_clauses = 3;
    std::ranges::sort(terms, {}, &View::var);
    std::vector<View> bits;
    Value parity = 1;
    for (const View term : terms) {
        // A number and its negation have the same parity.
        const View positive{term.var & ~1U};
        parity ^= (term.offset ^ builder.min(positive)) & 1;
        if (builder.is_fixed(positive)) continue;
        if (!bits.empty() && bits.back().var == positive.var) {
            bits.pop_back();
        } else {
            bits.push_back(positive - builder.min(positive));
        }
    }
    if (bits.size() > most_for_clauses) {
        builder.add(std::make_unique<ParityPropagator>(bits, parity), {Priority::linear, 4, true});
        for (const View bit : bits) builder.on_fix(bit);
        return;
    }
    for (unsigned ones = 0; ones < 1U << bits.size(); ++ones) {
        if (count_bits(ones) % 2 == parity) continue;
        std::vector<Literal> literals;
        literals.reserve(bits.size());
        for (std::size_t index = 0; index < bits.size(); ++index)
            literals.push_back((ones >> index & 1) != 0 ? bits[index] <= 0 : bits[index] >= 1);
        builder.clause(std::move(literals));
    }
}

}  // namespace

void Parity::post(Builder& builder, const Enforcement& enforcement) const {
    if (!enforcement.is_reified && builder.is_false(enforcement.condition)) return;
    for (const View term : booleans) builder.require_between(term, 0, 1);
    Literal is_odd = enforcement.condition;
    if (!enforcement.is_reified && !builder.is_true(is_odd)) {
        is_odd = builder.new_boolean();
        builder.implies(enforcement.condition, is_odd);
    }
    std::vector<View> terms = booleans;
    terms.push_back(builder.indicator(~is_odd));
    post_odd(builder, std::move(terms));
}

}  // namespace bt::cp
