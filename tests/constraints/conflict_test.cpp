// Conflicts and priorities through bt::solve, with every kind of constraint, against brute forces.
#include <gtest/gtest.h>

#include <bt/solve.hpp>
#include <map>
#include <ranges>
#include <set>

#include "constraints/random_model.hpp"

namespace bt::cp::testing {
namespace {

// A rule is a label, or the position of an assumption as text.
class RandomRules {
public:
    Model model;

    explicit RandomRules(std::uint64_t seed) : random_(seed) {
        std::vector<Int> integers;
        std::vector<Int> booleans;
        while (integers.size() < 3) integers.push_back(model.integer(-1, 3));
        while (booleans.size() < 3) booleans.push_back(model.boolean());
        RandomConstraints source(random_, integers, booleans);
        for (std::size_t left = 3 + random_() % 8; left != 0; --left) add_constraint(source);
        std::vector<Bool> assumptions;
        for (std::size_t left = random_() % 4; left != 0; --left) {
            const Bool assumption = source.boolean();
            checks_[std::to_string(assumptions.size())].emplace_back(
                [=](Assignment values) { return value_in(values, assumption) != 0; });
            assumptions.push_back(assumption);
        }
        model.assume(assumptions);
        model.explain_infeasibility();
    }

    bool can_hold(const std::set<std::string>& rules) {
        for (Value code = 0; code < 1000; ++code) {
            const std::vector<Value> values{code % 5 - 1,   code / 5 % 5 - 1, code / 25 % 5 - 1,
                                            code / 125 % 2, code / 250 % 2,   code / 500};
            const auto holds = [&](const std::string& rule) {
                return std::ranges::all_of(checks_[rule],
                                           [&](auto& check) { return check(values); });
            };
            if (holds("") && std::ranges::all_of(rules, holds)) return true;
        }
        return false;
    }

    std::set<std::string> rules() const {
        const auto names = std::views::keys(checks_);
        return {names.begin(), names.end()};
    }

private:
    void add_constraint(RandomConstraints& source) {
        const RandomConstraint next = source.next();
        const std::string label = std::array{"", "a", "b", "c", "d", "e", "f"}.at(random_() % 7);
        const std::size_t form = random_() % (next.constraint.has_negation() ? 4 : 3);
        const Bool condition = form == 0 ? Bool(true) : source.boolean();
        form == 3 ? model.add_iff(condition, next.constraint, label)
                  : model.add_if(condition, next.constraint, label);
        checks_[label].emplace_back([=](Assignment values) {
            const bool is_on = value_in(values, condition) != 0;
            return form == 3 ? is_on == next.holds(values) : !is_on || next.holds(values);
        });
    }

    std::mt19937_64 random_;
    std::map<std::string, std::vector<std::function<bool(Assignment)>>> checks_;
};

void expect_minimal_conflicts(std::uint64_t seeds) {
    std::uint64_t of_several = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        RandomRules random(seed);
        const auto result = solve(random.model, {.threads = 1});
        ASSERT_EQ(result.status == Status::infeasible, !random.can_hold(random.rules()));
        ASSERT_EQ(result.conflict.has_value(), result.status == Status::infeasible);
        if (!result.conflict) continue;
        std::set<std::string> rules(result.conflict->labels.begin(), result.conflict->labels.end());
        for (const std::size_t position : result.conflict->assumptions)
            rules.insert(std::to_string(position));
        ASSERT_TRUE(result.conflict->is_minimal);
        ASSERT_FALSE(random.can_hold(rules));
        for (const std::string& rule : rules) {
            std::set<std::string> others = rules;
            others.erase(rule);
            ASSERT_TRUE(random.can_hold(others)) << rule << " is spare";
        }
        of_several += rules.size() > 1 ? 1U : 0U;
    }
    EXPECT_GT(of_several, seeds / 20);
}

TEST(Conflict, CannotHoldAndHasNothingSpare) { expect_minimal_conflicts(1500); }
TEST(WideConflict, CannotHoldAndHasNothingSpare) { expect_minimal_conflicts(50'000); }

TEST(Priorities, EachStrategyThatProvesFindsTheBestInOrder) {
    const std::vector<std::string> strategies = strategy_names(Goal::best);
    std::size_t proved = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        RandomModel random(seed);
        if (random.solutions.empty()) continue;
        random.model.maximize(random.variables[1]);
        random.model.then_minimize(Sum(random.variables[0]) + random.variables[2], 2);
        random.model.then_maximize(random.variables.back());
        std::array<Value, 3> best{INT64_MIN};
        for (const RandomModel::Values& values : random.solutions)
            best = std::max(best, {values[1], -values[0] - values[2], values.back()});
        const auto result = solve(random.model, {.strategy = strategies[seed % strategies.size()],
                                                 .threads = 1 + seed % 3,
                                                 .limits = {.nodes = 20'000}});
        if (result.status != Status::optimal) continue;
        ++proved;
        const std::vector<Decimal>& found = result.objectives;
        ASSERT_EQ(best, (std::array{found.at(0).digits, -found.at(1).digits, found.at(2).digits}));
        ASSERT_EQ(found[1].places, 2);
    }
    EXPECT_GT(proved, 200U);
}

}  // namespace
}  // namespace bt::cp::testing
