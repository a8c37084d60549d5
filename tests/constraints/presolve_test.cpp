// Each rule of presolve alone, and all together, against the brute force of the stated model.
#include "constraints/presolve/presolve.hpp"

#include <gtest/gtest.h>

#include "constraints/all_solutions.hpp"
#include "constraints/model/description.hpp"
#include "constraints/model/hashing.hpp"
#include "constraints/random_constraints.hpp"

namespace bt::cp::testing {
namespace {

// A few constraints of any kind, with the shapes that the rules look for among them.
Model random_model(std::mt19937_64& random) {
    Model model;
    std::vector<Int> integers(4);
    for (Int& x : integers) {
        const auto least = static_cast<Value>(random() % 3) - 1;
        x = model.integer(least, least + 1 + static_cast<Value>(random() % 3));
    }
    const std::vector<Bool> booleans = model.booleans(2);
    RandomConstraints constraints(random, integers, Ints(booleans));
    const auto any_integer = [&] { return Sum(integers[random() % integers.size()]); };
    for (std::size_t left = random() % 3; left != 0; --left) {
        const Sum side = random() % 2 == 0 ? any_integer() : 2 - any_integer();
        model.add(any_integer() + static_cast<Value>(random() % 2) == side);
    }
    for (std::size_t left = random() % 3; left != 0; --left) {
        const Constraint next =
            constraints.next(random() % 2 == 0 ? 0 : random() % RandomConstraints::kinds)
                .constraint;
        const std::size_t form = random() % (next.has_negation() ? 3 : 2);
        form == 0   ? model.add(next)
        : form == 1 ? model.add_if(constraints.boolean(), next)
                    : model.add_iff(constraints.boolean(), next);
    }
    for (std::size_t left = random() % 4 == 0 ? 2 : 0; left != 0; --left) {
        const auto rest = static_cast<Value>(random() % 3);
        model.add(random() % 3 == 0 ? is_remainder(rest - 1, integers[0], 2)
                                    : Sum(integers[0]) == (2 + rest / 2) * any_integer() - rest);
    }
    if (random() % 8 == 0) {
        const Interval way(integers[0], random() % 2 == 0 ? integers[1] : 1, 0, booleans[0]);
        const Interval other(integers[3], 2, 0);
        model.add(
            alternative({integers[2], random() % 2 == 0 ? integers[3] : 1, 0, booleans[1]}, {way}));
        model.add(random() % 2 == 0 ? disjunctive({way, other})
                                    : cumulative({way, other}, {1, 1}, 1));
    }
    model.maximize(integers.front());
    return model;
}

// Returns how many models it changed.
int expect_same_solutions(std::span<const PresolveRule> rules) {
    int changed = 0;
    for (int seed = 0; seed < scaled_seeds(1000) && !::testing::Test::HasFailure(); ++seed) {
        std::mt19937_64 random(first_seed() + static_cast<std::uint64_t>(seed));
        Formulation stated = random_model(random).description();
        stated.domains[stated.gain->var >> 1] = {-1, 4};
        const PresolvedModel presolved = presolve(stated, rules);
        Solutions restored;
        for (const std::vector<Value>& solution : solutions_of(presolved)) {
            const std::vector<Value> original = presolved.postsolve(solution);
            restored.insert(original);
            EXPECT_EQ(Valuation(solution)[*presolved.gain], Valuation(original)[*stated.gain]);
            EXPECT_EQ(Valuation(solution)[presolved.shown], Valuation(original)[stated.shown]);
        }
        std::string text;
        for (const Statement& statement : stated.statements) text += "\n  " + text_of(statement);
        EXPECT_EQ(restored, solutions_of(stated)) << "seed " << seed << text;
        changed += hash_of(presolved) != hash_of(stated) ? 1 : 0;
    }
    return changed;
}

TEST(Presolve, EachRuleAloneKeepsEverySolution) {
    for (const PresolveRule& rule : presolve_rules) {
        SCOPED_TRACE("rule " + std::to_string(&rule - presolve_rules.data()));
        EXPECT_GT(expect_same_solutions({&rule, 1}), 0)
            << "no model has the shape that it looks for";
    }
}

TEST(Presolve, AllRulesTogetherKeepEverySolution) {
    EXPECT_GT(expect_same_solutions(presolve_rules), 0);
}

}  // namespace
}  // namespace bt::cp::testing
