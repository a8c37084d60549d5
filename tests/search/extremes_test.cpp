#include <gtest/gtest.h>

#include "search/strategies/strategy.hpp"
#include "support/solving.hpp"

namespace {

using bt::Goal;
using bt::Status;
using support::Answer;
using support::solve;

void expect_every_strategy_to_go_a_million_deep(std::initializer_list<Goal> goals) {
    for (const bt::search::Strategy* strategy : bt::search::strategies()) {
        for (const Goal goal : goals) {
            if (!strategy->serves(goal)) continue;
            const support::Search search{
                .plugin = "extremes",
                .params = {{"rungs", "1e6"}, {"refused", "1"}, {"worth", "-3"}},
                .goal = goal,
                .strategy = std::string(strategy->name),
                .threads = 2};
            SCOPED_TRACE(describe(search));
            const Answer answer = solve(search);
            EXPECT_EQ(answer.statistics.depth, 1'000'000U);
            if (goal == Goal::count) {
                EXPECT_EQ(answer.count, "1");
            } else {
                EXPECT_EQ(answer.objective, -3'000'000);
                EXPECT_EQ(answer.status, goal == Goal::best ? Status::optimal : Status::feasible);
            }
        }
    }
}

TEST(Extremes, APathAMillionChoicesDeepIsFoundByEveryStrategy) {
    expect_every_strategy_to_go_a_million_deep({Goal::count, Goal::best});
}

TEST(WideExtremes, APathAMillionChoicesDeepIsAlsoFoundAsTheFirst) {
    expect_every_strategy_to_go_a_million_deep({Goal::first});
}

TEST(Extremes, MemoizedCountsPastTwoToThe128) {
    for (const unsigned threads : {1U, 3U}) {
        const Answer answer = solve({.plugin = "extremes",
                                     .params = {{"rungs", "60"}, {"width", "10"}},
                                     .goal = Goal::count,
                                     .strategy = "memoized",
                                     .threads = threads,
                                     .pacing = support::fine_pacing});
        EXPECT_EQ(answer.status, Status::complete);
        EXPECT_EQ(answer.count, "1" + std::string(60, '0'));
    }
}

TEST(Extremes, AMemoThatMustForgetStaysExact) {
    support::Search search{.plugin = "extremes",
                           .params = {{"rungs", "24"}, {"width", "2"}},
                           .goal = Goal::count,
                           .strategy = "memoized"};
    const Answer roomy = solve(search);
    search.memory = 4000;
    const Answer tight = solve(search);
    EXPECT_EQ(tight.count, std::to_string(1 << 24));
    EXPECT_LT(tight.statistics.memo_size, roomy.statistics.memo_size);
    EXPECT_GT(tight.statistics.memo_hits, 0U);
}

TEST(Extremes, AnObjectiveAtTheEdgeOf64BitsIsExactAndOnePastItIsAFailure) {
    for (const bt::search::Strategy* strategy : bt::search::strategies()) {
        support::Search search{.plugin = "extremes",
                               .params = {{"rungs", "1"}, {"worth", std::to_string(INT64_MAX)}},
                               .strategy = std::string(strategy->name)};
        SCOPED_TRACE(describe(search));
        EXPECT_EQ(solve(search).objective, INT64_MAX);
        search.params["rungs"] = "2";
        EXPECT_THROW(solve(search), bt::host::PluginFailure);
    }
}

TEST(Extremes, ATimeLimitHoldsAmongEndlessRefusals) {
    for (const bt::search::Strategy* strategy : bt::search::strategies()) {
        const Answer answer = solve({.plugin = "extremes",
                                     .params = {{"width", "1e18"}, {"refused", "1e18"}},
                                     .strategy = std::string(strategy->name),
                                     .limits = {.time = std::chrono::milliseconds(20)}});
        EXPECT_EQ(answer.status, Status::unknown) << strategy->name;
        EXPECT_EQ(answer.stopped_by, bt::Stop::time);
    }
}

}  // namespace
