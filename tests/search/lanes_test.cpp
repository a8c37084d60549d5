// Lanes against a brute force, and against the dive, whose every statistic they must repeat.
#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "plugins/thicket.hpp"
#include "support/solving.hpp"

namespace {

using bt::Goal;

struct Harvest {
    std::uint64_t nodes = 0, solutions = 0;
    std::optional<std::int64_t> points;
};

void gather(Harvest& harvest, std::uint32_t node, std::uint32_t depth, std::int64_t points) {
    ++harvest.nodes;
    if (thicket::is_goal(node, depth)) {
        ++harvest.solutions;
        harvest.points = std::max(harvest.points, std::optional(points));
        return;
    }
    for (const std::uint32_t bit : {1U, 2U, 4U, 8U}) {
        if ((thicket::branches(node, depth) & bit) == 0 || !thicket::is_passable(node, bit))
            continue;
        gather(harvest, thicket::child(node, bit), depth + 1, points + thicket::points(node, bit));
    }
}

auto all_that_shows(const support::Answer& answer) {
    const bt::search::Statistics& done = answer.statistics;
    return std::tuple(answer.status, answer.objective, answer.bound, answer.count, answer.path,
                      answer.listed, done.nodes, done.refused, done.cut, done.depth);
}

// The answer, which is the same at each level as it is without lanes.
support::Answer solve_both_ways(support::Search search) {
    search.pacing.lanes = false;
    support::Answer by_dive = solve(search);
    search.pacing.lanes = true;
    for (const auto cpu : support::cpu_levels()) {
        search.cpu = cpu;
        EXPECT_EQ(all_that_shows(solve(search)), all_that_shows(by_dive)) << describe(search);
    }
    return by_dive;
}

support::Search thicket_from(std::uint32_t seed, Goal goal) {
    return {.plugin = "thicket", .params = {{"seed", std::to_string(seed)}}, .goal = goal};
}

TEST(Lanes, EachGoalAgreesWithTheBruteForceAndTheDive) {
    std::uint64_t most_nodes = 0;
    for (std::uint32_t seed = 0xf000; seed < 0xf008; ++seed) {
        Harvest truth;
        gather(truth, seed, 0, 0);
        most_nodes = std::max(most_nodes, truth.nodes);
        for (const Goal goal : {Goal::count, Goal::all}) {
            const support::Answer answer = solve_both_ways(thicket_from(seed, goal));
            EXPECT_EQ(answer.count, std::to_string(truth.solutions));
            EXPECT_EQ(answer.statistics.nodes, truth.nodes);
        }
        EXPECT_EQ(solve_both_ways(thicket_from(seed, Goal::first)).path.has_value(),
                  truth.solutions != 0);
        EXPECT_EQ(solve_both_ways(thicket_from(seed, Goal::best)).objective, truth.points);
    }
    EXPECT_GT(most_nodes, 100'000U);
}

TEST(Lanes, ANodeLimitEndsWhereItEndsADive) {
    for (const Goal goal : {Goal::count, Goal::all, Goal::best}) {
        for (const std::uint64_t limit : {2U, 50U, 777U, 20'000U}) {
            support::Search search = thicket_from(0xf000 + limit % 2, goal);
            search.limits.nodes = limit;
            EXPECT_EQ(solve_both_ways(search).statistics.nodes, limit);
        }
    }
}

TEST(Lanes, ASolutionLimitEndsACountWhereItEndsADive) {
    for (const std::uint64_t limit : {1U, 9U, 1001U, 14199U}) {
        support::Search search{.plugin = "nqueens", .params = {{"n", "12"}}, .goal = Goal::count};
        search.limits.solutions = limit;
        EXPECT_EQ(solve_both_ways(search).count, std::to_string(limit));
    }
}

// A lane holds a gain of up to 2^29, in one word or two.
TEST(Lanes, ValuesOfAnySizeAreExact) {
    for (const std::uint32_t seed : {0xf000U, 0xf001U}) {
        Harvest truth;
        gather(truth, seed, 0, 0);
        ASSERT_TRUE(truth.points);
        for (const int bits : {12, 23, 25, 27, 32, 50}) {
            const std::int64_t scale = std::int64_t{1} << bits;
            const std::int64_t most = INT64_MAX - scale * thicket::most_points * thicket::height;
            for (const std::int64_t prize : {std::int64_t{0}, most, -most}) {
                support::Search search = thicket_from(seed, Goal::best);
                search.params["scale"] = std::to_string(scale);
                search.params["prize"] = std::to_string(prize);
                EXPECT_EQ(solve_both_ways(search).objective,
                          prize + scale * truth.points.value_or(0));
            }
        }
    }
}

}  // namespace
