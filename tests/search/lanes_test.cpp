// Lanes against a brute force, and against the dive, whose every statistic they must repeat.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "plugins/hashed_tree.hpp"
#include "support/solving.hpp"

namespace {

using bt::Goal;

struct Totals {
    std::uint64_t nodes = 0, solutions = 0;
    std::optional<std::int64_t> points;
};

void add_up(Totals& totals, std::uint32_t node, std::uint32_t depth, std::int64_t points) {
    ++totals.nodes;
    if (hashed_tree::is_goal(node, depth)) {
        ++totals.solutions;
        totals.points = std::max(totals.points, std::optional(points));
        return;
    }
    for (const std::uint32_t bit : {1U, 2U, 4U, 8U}) {
        if ((hashed_tree::branches(node, depth) & bit) == 0 || !hashed_tree::is_passable(node, bit))
            continue;
        add_up(totals, hashed_tree::child(node, bit), depth + 1,
               points + hashed_tree::points(node, bit));
    }
}

auto all_that_shows(const support::Answer& answer) {
    const bt::Statistics& done = answer.statistics;
    return std::tuple(answer.status, answer.objective, answer.bound, answer.count, answer.path,
                      answer.listed, done.nodes, done.refused, done.cut, done.depth);
}

std::map<std::pair<Goal, bt::host::Cpu>, std::uint64_t> lane_nodes;

// The answer, which is the same at each level as it is without lanes.
support::Answer solve_both_ways(support::Search search) {
    search.pacing.lanes = false;
    support::Answer by_dive = solve(search);
    EXPECT_EQ(by_dive.statistics.lane_nodes, 0U);
    search.pacing.lanes = true;
    for (const auto cpu : support::cpu_levels()) {
        search.cpu = cpu;
        const support::Answer answer = solve(search);
        EXPECT_EQ(all_that_shows(answer), all_that_shows(by_dive)) << describe(search);
        if (cpu) lane_nodes[{search.goal, *cpu}] += answer.statistics.lane_nodes;
    }
    return by_dive;
}

support::Search tree_from(std::uint32_t seed, Goal goal) {
    return {.plugin = "hashed_tree", .params = {{"seed", std::to_string(seed)}}, .goal = goal};
}

TEST(Lanes, EachGoalAgreesWithTheBruteForceAndTheDive) {
    std::uint64_t most_nodes = 0;
    for (std::uint32_t seed = 0xf000; seed < 0xf008; ++seed) {
        Totals truth;
        add_up(truth, seed, 0, 0);
        most_nodes = std::max(most_nodes, truth.nodes);
        for (const Goal goal : {Goal::count, Goal::all}) {
            const support::Answer answer = solve_both_ways(tree_from(seed, goal));
            EXPECT_EQ(answer.count, std::to_string(truth.solutions));
            EXPECT_EQ(answer.statistics.nodes, truth.nodes);
        }
        EXPECT_EQ(solve_both_ways(tree_from(seed, Goal::first)).path.has_value(),
                  truth.solutions != 0);
        EXPECT_EQ(solve_both_ways(tree_from(seed, Goal::best)).objective, truth.points);
    }
    EXPECT_GT(most_nodes, 100'000U);
    for (const auto& [where, nodes] : lane_nodes)
        EXPECT_GT(nodes, 0U) << name_of(where.first) << ' ' << name_of(where.second);
}

TEST(Lanes, TheySearchEachGeneratedShapeThatFitsThem) {
    for (const auto& [plugin, shape, goal] : {std::tuple("generated_plain", "bare", Goal::count),
                                              {"generated_min", "in-lanes", Goal::best},
                                              {"generated_total", "total-max", Goal::best}}) {
        std::uint64_t nodes = 0;
        for (int seed = 0; seed < 20; ++seed) {
            const support::Search search{
                .plugin = plugin,
                .params = {{"seed", std::to_string(seed)}, {"shape", shape}},
                .goal = goal};
            nodes += solve(search).statistics.lane_nodes;
        }
        EXPECT_GT(nodes, 0U) << shape;
    }
}

TEST(Lanes, ANodeLimitEndsWhereItEndsADive) {
    for (const Goal goal : {Goal::count, Goal::all, Goal::best}) {
        for (const std::uint64_t limit : {2U, 50U, 777U, 20'000U}) {
            support::Search search = tree_from(0xf000 + limit % 2, goal);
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
        Totals truth;
        add_up(truth, seed, 0, 0);
        ASSERT_TRUE(truth.points);
        for (const int bits : {12, 23, 25, 27, 32, 50}) {
            const std::int64_t scale = std::int64_t{1} << bits;
            const std::int64_t most =
                INT64_MAX - scale * hashed_tree::most_points * hashed_tree::height;
            for (const std::int64_t prize : {std::int64_t{0}, most, -most}) {
                support::Search search = tree_from(seed, Goal::best);
                search.params["scale"] = std::to_string(scale);
                search.params["prize"] = std::to_string(prize);
                EXPECT_EQ(solve_both_ways(search).objective,
                          prize + scale * truth.points.value_or(0));
            }
        }
    }
}

}  // namespace
