// Whole models through bt::solve, against their brute force.
#include <gtest/gtest.h>

#include <bt/solve.hpp>

#include "constraints/random_model.hpp"

namespace bt::cp::testing {
namespace {

using Values = RandomModel::Values;

Options options_for(Goal goal, const std::string& strategy, unsigned threads = 1) {
    return {.goal = goal, .strategy = strategy, .threads = threads};
}

// Returns the number of clauses that were learnt.
std::uint64_t expect_optimum(const RandomModel& random, const Options& options) {
    const auto result = solve(random.model, options);
    if (random.solutions.empty()) {
        EXPECT_EQ(result.status, Status::infeasible);
        return result.stats.clauses;
    }
    const Value optimum = random.objectives().front();
    EXPECT_TRUE(result.solution && std::ranges::binary_search(
                                       random.solutions, random.values_of(result.solution->state)));
    if (options.goal == Goal::first) {
        EXPECT_EQ(result.status, Status::feasible);
    } else if ((options.strategy != "improve" && options.strategy != "heuristic") ||
               result.status == Status::optimal) {
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, optimum);
    } else {
        EXPECT_TRUE(random.minimizes ? result.bound <= optimum : result.bound >= optimum);
    }
    return result.stats.clauses;
}

void learn_with_every_clause_checked(int seeds) {
    std::uint64_t clauses = 0;
    int infeasible = 0;
    for (int seed = 1; seed <= seeds && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        for (const Values& solution : random.solutions)
            random.model.audit_with(random.variables, solution);
        clauses += expect_optimum(random, options_for(Goal::best, "learning"));
        clauses += expect_optimum(random, options_for(Goal::first, "learning"));
        clauses += expect_optimum(random, options_for(Goal::best, "auto"));
        infeasible += random.solutions.empty() ? 1 : 0;
    }
    // The soak takes any seeds, and some runs of them need few clauses.
    EXPECT_GT(clauses, static_cast<std::uint64_t>(seeds) / (first_seed() == 0 ? 1 : 4));
    EXPECT_GT(infeasible, 0);
    EXPECT_LT(infeasible, seeds / 2);
}

TEST(WholeModel, LearningFindsTheOptimumAndNoClauseRulesOutASolution) {
    learn_with_every_clause_checked(scaled_seeds(600));
}

TEST(WideWholeModel, AHundredThousandAgreeWithTheBruteForce) {
    learn_with_every_clause_checked(100'000);
}

template <class Check>
void for_each_model(int usual, const Check& check) {
    for (int seed = 1; seed <= scaled_seeds(usual) && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        check(RandomModel(first_seed() + 1'000'000 + static_cast<std::uint64_t>(seed)),
              1 + static_cast<unsigned>(seed % 2));
    }
}

TEST(WholeModel, EveryStrategyFindsTheOptimum) {
    for_each_model(60, [](const RandomModel& random, unsigned threads) {
        for (const std::string& strategy : strategy_names(Goal::best)) {
            SCOPED_TRACE(strategy);
            Options options = options_for(Goal::best, strategy, threads);
            if (strategy == "improve") options.limits.nodes = 2000;
            if (strategy == "beam") options.strategy_options = {{"width", 100'000}};
            expect_optimum(random, options);
        }
    });
}

TEST(WholeModel, EachSolutionIsListedOnceAndCounted) {
    for_each_model(150, [](const RandomModel& random, unsigned threads) {
        for (const std::string& strategy : strategy_names(Goal::all)) {
            SCOPED_TRACE(strategy);
            std::vector<Values> listed;
            const auto all =
                solve(random.model, options_for(Goal::all, strategy, threads),
                      [&](const auto& found) { listed.push_back(random.values_of(found.state)); });
            std::ranges::sort(listed);
            EXPECT_EQ(all.status, Status::complete);
            EXPECT_EQ(listed, random.solutions);
            EXPECT_EQ(solve(random.model, options_for(Goal::count, strategy, threads)).count,
                      Count(random.solutions.size()));
        }
    });
}

TEST(WholeModel, KeepGivesTheBestFewAndCutoffHidesTheRest) {
    for_each_model(150, [](const RandomModel& random, unsigned threads) {
        Values wanted = random.objectives();
        if (wanted.empty()) return;
        wanted.resize(std::min<std::size_t>(wanted.size(), 7));
        for (const char* strategy : {"learning", "dfs", "auto"}) {
            SCOPED_TRACE(strategy);
            Options options = options_for(Goal::best, strategy, threads);
            options.keep = 7;
            const auto result = solve(random.model, options);
            Values objectives;
            std::set<Values> distinct;
            for (const auto& kept : result.kept) {
                objectives.push_back(*kept.objective);
                distinct.insert(random.values_of(kept.state));
            }
            EXPECT_EQ(result.status, Status::optimal);
            EXPECT_EQ(objectives, wanted);
            EXPECT_EQ(distinct.size(), wanted.size());

            options = options_for(Goal::first, strategy, threads);
            options.cutoff = wanted.front();
            EXPECT_EQ(solve(random.model, options).objective, wanted.front());
            options.cutoff = wanted.front() + (random.minimizes ? -1 : 1);
            EXPECT_EQ(solve(random.model, options).status, Status::infeasible);
        }
    });
}

TEST(WholeModel, AStartIsFoundAgainByTheNamesOfItsVariables) {
    for_each_model(60, [](const RandomModel& random, unsigned /*threads*/) {
        if (random.solutions.empty()) return;
        Options options = options_for(Goal::first, "dfs");
        StartingPoint start{.values = solve(random.model, options).solution->values};
        const Values& wanted = random.solutions[random.solutions.size() / 2];
        ASSERT_EQ(start.values.size(), wanted.size());
        for (std::size_t index = 0; index < wanted.size(); ++index)
            start.values[index].values = {wanted[index]};
        std::ranges::reverse(start.values);
        options.start = {start};
        EXPECT_EQ(random.values_of(solve(random.model, options).solution->state), wanted);
    });
}

TEST(WholeModel, AProofThatLeansOnAnImplicitLimitIsNotClaimed) {
    for (const char* strategy : {"learning", "dfs", "auto"}) {
        Model open;
        const Int x = open.integer(0, unbounded, "height");
        open.maximize(x);
        open.branch({x}, Pick::in_order, Try::max);
        const auto result = solve(open, options_for(Goal::best, strategy));
        EXPECT_EQ(result.status, Status::feasible);
        EXPECT_EQ(result.bound, std::nullopt);
        EXPECT_NE(result.reason.find("height"), std::string::npos) << result.reason;

        Model closed;
        const Int y = closed.integer(0, unbounded, "height");
        closed.add(3 * y >= 10);
        closed.minimize(y);
        const auto proved = solve(closed, options_for(Goal::best, strategy));
        EXPECT_EQ(proved.status, Status::optimal);
        EXPECT_EQ(proved.objective, 4);
    }
}

// n + 1 pigeons in n holes, by clauses alone.
Model pigeons(std::size_t holes) {
    Model model;
    std::vector<std::vector<Bool>> sits;
    for (std::size_t pigeon = 0; pigeon <= holes; ++pigeon) {
        sits.push_back(model.booleans(holes));
        model.add(any_of(sits.back()));
        for (std::size_t other = 0; other < pigeon; ++other) {
            for (std::size_t hole = 0; hole < holes; ++hole)
                model.add(any_of({!sits[pigeon][hole], !sits[other][hole]}));
        }
    }
    return model;
}

TEST(WholeModel, LearningRepeatsNodeForNodeOnOneThread) {
    for (const char* strategy : {"learning", "auto"}) {
        const auto first = solve(pigeons(7), options_for(Goal::first, strategy));
        const auto second = solve(pigeons(7), options_for(Goal::first, strategy));
        EXPECT_EQ(first.status, Status::infeasible);
        EXPECT_GT(first.stats.clauses, 0U);
        EXPECT_EQ(first.stats.nodes, second.stats.nodes);
        EXPECT_EQ(first.stats.conflicts, second.stats.conflicts);
    }
}

TEST(WholeModel, ALimitLeavesARefutationUnknown) {
    for (const unsigned threads : {1U, 3U}) {
        Options options = options_for(Goal::first, "learning", threads);
        options.limits.nodes = 50;
        const auto result = solve(pigeons(10), options);
        EXPECT_EQ(result.status, Status::unknown);
        EXPECT_EQ(result.stats.nodes, 50U);
    }
}

}  // namespace
}  // namespace bt::cp::testing
