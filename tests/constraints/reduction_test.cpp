// Each reduction alone, and all together, against the brute force of the stated model.
#include <gtest/gtest.h>

#include <iostream>

#include "constraints/all_solutions.hpp"
#include "constraints/presolve/reductions/reductions.hpp"
#include "constraints/random_constraints.hpp"
#include "constraints/random_formulation.hpp"
#include "constraints/run_alone.hpp"
#include "constraints/search/learning/complete_search.hpp"
#include "constraints/search/learning/core_search.hpp"
#include "constraints/search/learning/relaxed_search.hpp"

namespace bt::cp::testing {
namespace {

using Values = std::vector<Value>;

// The gain, and the variables that a phase names.
Values kept_values(const Formulation& model, const Values& solution) {
    Values values{Valuation(solution)[*model.gain]};
    for_each_term(model.phases, [&](View x) { values.push_back(Valuation(solution)[x]); });
    return values;
}

void expect_same_choices(const Formulation& stated, const Solutions& expected,
                         PresolvedModel reduced) {
    drop_fixed_variables(reduced);
    const Solutions found = solutions_of(reduced);
    for (const Values& solution : found) {
        const Values restored = reduced.postsolve(solution);
        ASSERT_TRUE(expected.contains(restored)) << "postsolve gives no solution";
        ASSERT_EQ(kept_values(reduced, solution), kept_values(stated, restored));
    }
    for (const Values& solution : expected) {
        Values image(reduced.domains.size());
        for (std::size_t index = 0; const View x : reduced.images()) {
            const Value value = solution[index++] - x.offset;
            if (x.var > 1) image[x.var >> 1] = (x.var & 1) != 0 ? -value : value;
        }
        ASSERT_TRUE(found.contains(image)) << "a solution is lost";
        ASSERT_EQ(kept_values(reduced, image), kept_values(stated, solution));
    }
}

// `apply` is called for each of these many ways, and says how often it fired.
template <class Apply>
std::vector<std::size_t> check_seeds(std::size_t ways, const Apply& apply) {
    std::vector<std::size_t> fired(ways);
    for (int seed = 0; seed < scaled_seeds(3000) && !::testing::Test::HasFailure(); ++seed) {
        const std::uint64_t own_seed = first_seed() + static_cast<std::uint64_t>(seed);
        const Formulation stated = RandomFormulation(own_seed).model;
        const Solutions expected = solutions_of(stated);
        std::string text = "seed " + std::to_string(own_seed);
        for (const Statement& statement : stated.statements) text += "\n  " + text_of(statement);
        SCOPED_TRACE(text);
        for (std::size_t way = 0; way < ways; ++way) {
            SCOPED_TRACE(way);
            PresolvedModel reduced(stated);
            fired[way] += apply(way, reduced);
            expect_same_choices(stated, expected, std::move(reduced));
        }
    }
    return fired;
}

TEST(Reductions, EachAloneKeepsEveryGain) {
    const std::vector<std::size_t> fired =
        check_seeds(reductions.size(), [](std::size_t way, PresolvedModel& model) {
            if (model.statements.size() % 2 == 0 && reductions[way].apply != normalise)
                normalise(model);
            return reductions[way].apply(model);
        });
    for (std::size_t way = 0; const Reduction& rule : reductions) {
        std::cout << rule.name << " fired " << fired[way] << " times\n";
        EXPECT_GT(fired[way++], 0) << "no model has the shape that this looks for: " << rule.name;
    }
}

TEST(Reductions, AllTogetherKeepEveryGain) {
    const auto apply = [](std::size_t, PresolvedModel& model) { return reduce(model); };
    EXPECT_GT(check_seeds(1, apply).front(), 0);
}

TEST(Reductions, AnyCanBeLeftOut) {
    const auto apply = [](std::size_t, PresolvedModel& model) {
        std::vector<Reduction> rules(reductions.begin(), reductions.end());
        rules.erase(rules.begin() + as_value(model.statements.size() % rules.size()));
        return reduce(model, rules);
    };
    EXPECT_GT(check_seeds(1, apply).front(), 0);
}

// Nothing that the search says is false. The result is whether it finds the optimum.
template <class Search>
bool finds(const Description& description, Gain optimum) {
    const Outcome outcome = run_alone<Search>(description, 10'000'000);
    EXPECT_LE(outcome.best, optimum);
    EXPECT_GE(outcome.ceiling, optimum);
    return outcome.best == optimum;
}

TEST(Reductions, LeaveAModelThatEachSearchSolves) {
    for (int seed = 0; seed < scaled_seeds(3000) && !HasFailure(); ++seed) {
        const std::uint64_t own_seed = first_seed() + static_cast<std::uint64_t>(seed);
        SCOPED_TRACE("seed " + std::to_string(own_seed));
        const Description description = description_of(RandomFormulation(own_seed).model);
        Gain optimum = no_gain;
        for (const Values& solution : solutions_of(description))
            optimum = std::max(optimum, Valuation(solution)[*description.gain]);
        EXPECT_TRUE(finds<CompleteSearch>(description, optimum));
        finds<CoreSearch>(description, optimum);
        finds<RelaxedSearch>(description, optimum);
    }
}

}  // namespace
}  // namespace bt::cp::testing
