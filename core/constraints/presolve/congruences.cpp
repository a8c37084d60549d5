// Equations may ask for a number that is both odd and even. Bounds would only creep toward that.
#include <numeric>
#include <optional>
#include <utility>

#include "constraints/presolve/presolve.hpp"

namespace bt::cp {
namespace {

// A number is the remainder plus a multiple of the modulus, which is 0 if it is fixed.
struct Congruence {
    Value modulus = 1, remainder = 0;
};

class Congruences {
public:
    explicit Congruences(const Formulation& model) : known_(model.domains.size()) {
        for (std::size_t index = 0; const auto& [least, most] : model.domains) {
            if (least == most) known_[index] = {0, least};
            ++index;
        }
    }

    bool has_changed = false, is_refuted = false;

    void apply(const Comparison& equation) {
        const auto& addends = equation.addends;
        // The greatest common divisor of the steps of the terms, from each one on.
        later_.assign(addends.size() + 1, 0);
        Wide rest = equation.limit;
        for (std::size_t place = addends.size(); place-- > 0;) {
            const auto [modulus, remainder] = of(addends[place].x);
            const Wide coefficient = addends[place].coefficient;
            rest -= coefficient * remainder;
            if (magnitude(coefficient) * modulus > largest_value || magnitude(rest) > Wide{1}
                                                                                          << 100)
                return;
            later_[place] = std::gcd(later_[place + 1], static_cast<Value>(coefficient * modulus));
        }
        is_refuted |= later_.front() == 0 ? rest != 0 : rest % later_.front() != 0;
        news_.clear();
        Value earlier = 0;
        for (std::size_t place = 0; const auto& [coefficient, x] : addends) {
            const Value modulus = std::gcd(earlier, later_[++place]);
            if ((coefficient == 1 || coefficient == -1) && (modulus != 0 || clamped(rest) == rest))
                news_.emplace_back(x, reduced(modulus, of(x).remainder + coefficient * rest));
            earlier = std::gcd(earlier, coefficient * of(x).modulus);
        }
        for (const auto& [x, congruence] : news_) learn(x, congruence);
    }

    void apply(const Division& division) {
        const Congruence divisor = of(division.y), result = of(division.result);
        if (division.gives_remainder && divisor.modulus == 0 && divisor.remainder != 0 &&
            result.modulus == 0)
            learn(division.x, reduced(magnitude(divisor.remainder), result.remainder));
    }

private:
    static Congruence reduced(Value modulus, Wide remainder) {
        return {modulus, static_cast<Value>(modulus == 0 ? remainder : remainder % modulus)};
    }
    Congruence of(View x) const {
        const auto [modulus, remainder] = known_[x.var >> 1];
        return {modulus, x.offset + ((x.var & 1) != 0 ? -remainder : remainder)};
    }

    // Of two that agree, it keeps one that implies the other, or else the first.
    void learn(View x, Congruence news) {
        const Congruence old = of(x);
        const Value common = std::gcd(old.modulus, news.modulus);
        const Wide apart = Wide{old.remainder} - news.remainder;
        is_refuted |= common == 0 ? apart != 0 : apart % common != 0;
        const Wide own = Wide{news.remainder} - x.offset;
        if (common != old.modulus || common == news.modulus || clamped(own) != own) return;
        known_[x.var >> 1] = reduced(news.modulus, (x.var & 1) != 0 ? -own : own);
        has_changed = true;
    }

    std::vector<Congruence> known_;  // by variable
    std::vector<Value> later_;
    std::vector<std::pair<View, Congruence>> news_;
};

}  // namespace

void refute_by_congruence(PresolvedModel& model) {
    constexpr int most_passes = 4;
    Congruences congruences(model);
    for (int pass = 0; pass < most_passes; ++pass) {
        for (const Statement& statement : model.statements) {
            if (!statement.enforcement.is_unconditional()) continue;
            if (const auto* division = std::get_if<Division>(&statement.kind))
                congruences.apply(*division);
            if (const auto* sum = std::get_if<Comparison>(&statement.kind);
                sum != nullptr && sum->relation == Relation::equal)
                congruences.apply(*sum);
            if (congruences.is_refuted) return model.refute(statement.source);
        }
        if (!std::exchange(congruences.has_changed, false)) return;
    }
}

}  // namespace bt::cp
