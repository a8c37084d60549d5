// Writes linear and Boolean statements in one way, so that the other rules know them. What the
// bounds settle is left out, and a statement about one bound becomes that bound.
#include <algorithm>
#include <numeric>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

class Normaliser {
public:
    explicit Normaliser(PresolvedModel& model) : model_(model) {}

    // False if it is no longer needed.
    bool rewrite(Statement& statement) {
        if (!has_small_numbers(model_, statement)) return true;
        Enforcement& enforcement = statement.enforcement;
        return std::visit(
            [&]<class Kind>(Kind& kind) {
                if (is_true(~enforcement.condition)) {
                    if (!enforcement.is_reified) return false;
                    if constexpr (HasNegation<Kind>) negate(kind, enforcement);
                }
                if (is_true(enforcement.condition))
                    enforcement = {always, false, enforcement.by_values};
                if constexpr (requires { simplify(kind, statement); })
                    return simplify(kind, statement);
                return true;
            },
            statement.kind);
    }

    bool is_refuted = false;
    std::size_t narrowings = 0;

private:
    bool is_true(Literal literal) const {
        return model_.bounds_of({literal.var}).first >= literal.bound;
    }

    template <class Kind>
    static void negate(Kind& kind, Enforcement& enforcement) {
        kind.negate();
        enforcement.condition = ~enforcement.condition;
    }

    void require(Literal literal) {
        if (is_true(literal)) return;
        is_refuted |= is_true(~literal);
        if (is_refuted) return;
        auto& [least, most] = model_.domains[literal.var >> 1];
        (literal.var & 1) != 0 ? most = -literal.bound : least = literal.bound;
        ++narrowings;
    }

    // The statement's constraint is known to hold, or not to.
    bool settle(bool does_hold, const Enforcement& enforcement) {
        if (!does_hold) require(~enforcement.condition);
        if (does_hold && enforcement.is_reified) require(enforcement.condition);
        return false;
    }

    // Each variable is there once, in order and positive, and none is fixed.
    void collect(Comparison& sum) const {
        for (auto& [coefficient, x] : sum.addends) {
            const auto [least, most] = model_.bounds_of(x);
            sum.limit -= coefficient * (least == most ? least : x.offset);
            coefficient = least == most ? 0 : (x.var & 1) != 0 ? -coefficient : coefficient;
            x = {x.var & ~1U};
        }
        std::ranges::sort(sum.addends, {}, [](const auto& addend) { return addend.x.var; });
        for (std::size_t place = 1; place < sum.addends.size(); ++place) {
            if (Comparison::Addend& before = sum.addends[place - 1];
                before.x == sum.addends[place].x)
                sum.addends[place].coefficient += std::exchange(before.coefficient, 0);
        }
        std::erase_if(sum.addends, [](const auto& addend) { return addend.coefficient == 0; });
    }

    bool simplify(Comparison& sum, Statement& statement) {
        Enforcement& enforcement = statement.enforcement;
        collect(sum);
        const bool is_inequality = sum.relation == Relation::at_most;
        const bool is_falling = !sum.addends.empty() && sum.addends[0].coefficient < 0;
        if (enforcement.is_reified &&
            (is_inequality ? is_falling : sum.relation == Relation::not_equal))
            negate(sum, enforcement);
        Value divisor = sum.addends.empty() ? 1 : 0, least = 0, most = 0;
        for (const auto& [coefficient, x] : sum.addends) divisor = std::gcd(divisor, coefficient);
        if (!is_inequality && sum.limit % divisor != 0)
            return settle(sum.relation == Relation::not_equal, enforcement);
        if (!is_inequality && is_falling) divisor = -divisor;
        sum.limit = floor_quotient(sum.limit, divisor);
        for (auto& [coefficient, x] : sum.addends) {
            coefficient /= divisor;
            const auto [low, high] = model_.bounds_of(coefficient > 0 ? x : -x);
            least += magnitude(coefficient) * low;
            most += magnitude(coefficient) * high;
        }
        if (least == most || sum.limit < least || sum.limit > most - (is_inequality ? 1 : 0))
            return settle(is_inequality ? most <= sum.limit
                                        : (sum.limit == least) == (sum.relation == Relation::equal),
                          enforcement);
        if (sum.addends.size() == 1 && enforcement.is_unconditional() &&
            sum.relation != Relation::not_equal) {
            const View x = sum.addends[0].coefficient > 0 ? sum.addends[0].x : -sum.addends[0].x;
            require(x <= sum.limit);
            if (!is_inequality) require(x >= sum.limit);
            return false;
        }
        return as_booleans(sum, {least, most}, statement);
    }

    // It may only say whether all of its terms are at their least, or all at their most.
    bool as_booleans(const Comparison& sum, Range range, Statement& statement) {
        if (!std::ranges::all_of(
                sum.addends, [&](const auto& addend) { return is_boolean(model_, addend.x.var); }))
            return true;
        std::vector<View> rises;
        Value lightest = INT64_MAX;
        for (const auto& [coefficient, x] : sum.addends) {
            rises.push_back(indicator_of(truth_in(model_, x.var ^ (coefficient < 0 ? 1U : 0U))));
            lightest = std::min(lightest, magnitude(coefficient));
        }
        const Value room = sum.limit - range.first, excess = range.second - sum.limit;
        const bool is_inequality = sum.relation == Relation::at_most;
        AnyOrAll gate{std::move(rises), false};
        if (is_inequality ? excess <= lightest : excess == 0) {
            if (sum.relation != Relation::equal) gate.negate();
        } else if (is_inequality ? room < lightest : room == 0) {
            gate.is_any = true;
            if (sum.relation != Relation::not_equal) gate.negate();
        } else {
            return true;
        }
        return simplify(statement.kind.emplace<AnyOrAll>(std::move(gate)), statement);
    }

    bool simplify(AnyOrAll& gate, Statement& statement) {
        Enforcement& enforcement = statement.enforcement;
        if (enforcement.is_reified && !gate.is_any) negate(gate, enforcement);
        std::vector<View>& booleans = gate.booleans;
        const auto is_decisive = [&](View b) { return is_true(gate.is_any ? b >= 1 : b <= 0); };
        const auto is_idle = [&](View b) { return is_true(gate.is_any ? b <= 0 : b >= 1); };
        if (std::ranges::any_of(booleans, is_decisive)) return settle(gate.is_any, enforcement);
        std::erase_if(booleans, is_idle);
        std::ranges::sort(booleans, {}, [](View b) { return std::pair(b.var, b.offset); });
        booleans.erase(std::ranges::unique(booleans).begin(), booleans.end());
        if (std::ranges::adjacent_find(
                booleans, [](View one, View other) { return one == -other + 1; }) != booleans.end())
            return settle(gate.is_any, enforcement);
        if (booleans.empty()) return settle(!gate.is_any, enforcement);
        if (enforcement.is_unconditional() && (booleans.size() == 1 || !gate.is_any)) {
            for (const View b : booleans) require(b >= 1);
            return false;
        }
        if (booleans.size() == 1 && enforcement.is_reified && is_open(model_, booleans[0] >= 1) &&
            is_open(model_, enforcement.condition))
            statement =
                equating(booleans[0], indicator_of(enforcement.condition), statement.source);
        return true;
    }

    bool simplify(InSet& set, const Statement& statement) {
        const auto [least, most] = model_.bounds_of(set.x);
        std::erase_if(set.ranges,
                      [&](Range own) { return own.second < least || own.first > most; });
        for (auto& [first, last] : set.ranges) {
            first = std::max(first, least);
            last = std::min(last, most);
        }
        if (set.ranges.empty() || set.ranges[0] == Range{least, most})
            return settle(set.ranges.empty() != set.is_inside, statement.enforcement);
        if (!set.is_inside || !statement.enforcement.is_unconditional()) return true;
        require(set.x >= set.ranges.front().first);
        require(set.x <= set.ranges.back().second);
        return set.ranges.size() > 1;
    }

    PresolvedModel& model_;
};

}  // namespace

std::size_t normalise(PresolvedModel& model) {
    constexpr int most_passes = 3;
    const std::size_t before = model.statements.size();
    Normaliser normaliser(model);
    for (int pass = 0; pass < most_passes; ++pass) {
        std::vector<bool> is_erased;
        is_erased.reserve(model.statements.size());
        for (Statement& statement : model.statements)
            is_erased.push_back(!normaliser.rewrite(statement));
        erase_statements(model, is_erased);
        if (std::exchange(normaliser.narrowings, 0) == 0) break;
    }
    const std::size_t erased = before - model.statements.size();
    if (normaliser.is_refuted) model.refute();
    return erased;
}

}  // namespace bt::cp
