// Every strategy, goal, thread count, kernel and budget against the brute force of a random graph.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "plugins/generated_truth.hpp"
#include "search/strategies/strategy.hpp"
#include "support/files.hpp"
#include "support/solving.hpp"

namespace {

using bt::Goal;
using bt::Status;
using bt::Stop;
using generated::Truth;
using namespace std::string_view_literals;
using support::Answer;
using support::Search;

// What must hold of any answer, stopped or not.
void expect_nothing_false(const Search& search, const Answer& answer, const Truth& truth) {
    if (answer.path) {
        ASSERT_TRUE(truth.solutions.contains(*answer.path));
        if (search.plugin != "generated_plain") {
            EXPECT_EQ(answer.objective, truth.solutions.at(*answer.path));
        }
    }
    if (answer.bound) {
        EXPECT_GE(truth.sign * *answer.bound, truth.best);
    }
    const std::set<generated::Path> listed(answer.listed.begin(), answer.listed.end());
    EXPECT_EQ(listed.size(), answer.listed.size());
    for (const generated::Path& path : listed) EXPECT_TRUE(truth.solutions.contains(path));
    if (search.goal == Goal::all) {
        EXPECT_EQ(answer.count, std::to_string(listed.size()));
    }
    const std::uint64_t count = answer.count.empty() ? 0 : std::stoull(answer.count);
    EXPECT_LE(count, truth.count);
    switch (answer.status) {
        case Status::optimal: EXPECT_EQ(answer.objective, truth.sign * truth.best); break;
        case Status::complete: EXPECT_EQ(count, truth.count); break;
        case Status::infeasible: EXPECT_EQ(truth.count, 0U); break;
        case Status::feasible: EXPECT_TRUE(answer.path || count > 0); break;
        case Status::unknown: EXPECT_TRUE(!answer.path && count == 0); break;
    }
}

bool is_exact(const Search& search) {
    if (search.strategy == "heuristic")
        return search.goal == Goal::first || search.options.at("exact_depth") == "99";
    return !search.options.contains("width");
}

std::vector<support::Values> option_sets(std::string_view strategy, int seed) {
    if (strategy == "heuristic")
        return {{{"exact_depth", "99"}}, {{"exact_depth", std::to_string(seed % 4)}}};
    if (strategy == "beam") return {{}, {{"width", std::to_string(1 + seed % 5)}}};
    if (strategy == "restarts") return {{{"unit", std::to_string(1 + seed % 20)}}};
    if (strategy == "best-first") return {{{"weight", seed % 2 == 0 ? "1" : "2.5"}}};
    return {{}};
}

struct Shape {
    const char* plugin;
    const char* shape;
};

class Generated : public testing::TestWithParam<Shape> {
protected:
    // Kernels and budgets take turns, so that each meets every combination over the seeds.
    template <class Check>
    static void for_each_search(const Check& check) {
        const auto levels = support::cpu_levels();
        const bool minimize =
            GetParam().plugin == "generated_min"sv || GetParam().shape == "total-min"sv;
        for (const int seed : generated::seeds()) {
            auto turn = static_cast<std::size_t>(seed);
            for (const Goal goal : {Goal::first, Goal::all, Goal::count, Goal::best}) {
                Search search{
                    .plugin = GetParam().plugin,
                    .params = {{"seed", std::to_string(seed)}, {"shape", GetParam().shape}},
                    .goal = goal,
                    .pacing = support::fine_pacing};
                if (goal == Goal::best && search.plugin == "generated_plain") continue;
                const Truth truth(seed, GetParam().shape, minimize, goal);
                for (const bt::search::Strategy* strategy : bt::search::strategies()) {
                    if (!strategy->serves(goal)) continue;
                    search.strategy = strategy->name;
                    for (const support::Values& options : option_sets(strategy->name, seed)) {
                        for (const unsigned threads : {1U, 2U, 7U}) {
                            search.options = options;
                            search.threads = threads;
                            search.cpu = levels[++turn % levels.size()];
                            search.memory = std::array<std::size_t, 5>{1, 5000, 60000, 1 << 30,
                                                                       1 << 30}[turn % 5];
                            search.pacing.lanes = turn % 7 != 0;
                            SCOPED_TRACE(describe(search));
                            check(search, truth, turn);
                            if (HasFailure()) return;
                        }
                    }
                }
            }
        }
    }
};

TEST_P(Generated, EveryStrategyAgreesWithTheBruteForce) {
    for_each_search([](const Search& search, const Truth& truth, std::size_t /*turn*/) {
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        if (answer.stopped_by == Stop::memory && !is_exact(search) && search.memory < 1 << 20)
            return;
        EXPECT_EQ(answer.stopped_by, Stop::none);
        if (is_exact(search)) {
            EXPECT_EQ(answer.status, truth.proved_status(search.goal));
        }
        if (search.strategy == "heuristic") {
            EXPECT_EQ(answer.path.has_value(), truth.count != 0);
        }
        if (search.threads == 1) {
            EXPECT_TRUE(std::ranges::is_sorted(answer.listed));
        }
    });
}

TEST_P(Generated, ANodeLimitIsExactAndLeavesNothingFalse) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        search.limits.nodes = turn * turn % 61;
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        EXPECT_LE(answer.statistics.nodes, search.limits.nodes);
        if (answer.stopped_by == Stop::nodes) {
            EXPECT_EQ(answer.statistics.nodes, search.limits.nodes);
        }
    });
}

TEST_P(Generated, ASolutionLimitIsExactAndLeavesNothingFalse) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        const std::uint64_t limit = 1 + turn % (search.goal == Goal::best ? 2 : 40);
        search.limits.solutions = limit;
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        EXPECT_LE(answer.statistics.solutions.clamped(), limit);
        if (search.goal == Goal::all || search.goal == Goal::count) {
            EXPECT_EQ(answer.count, std::to_string(std::min(limit, truth.count)));
            EXPECT_EQ(answer.stopped_by == Stop::solutions, limit <= truth.count);
        }
    });
}

TEST_P(Generated, ATargetOrAGapStopsOnlyAtAValueThatIsGoodEnough) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        if (search.goal != Goal::best || truth.count == 0) return;
        const std::int64_t target = truth.best - static_cast<std::int64_t>(turn % 9);
        if (turn % 2 == 0) {
            search.limits.target = bt::Decimal{truth.sign * target, 0};
        } else {
            search.limits.gap = 0.5;
        }
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        const std::int64_t objective = answer.objective.value_or(0);
        if (search.limits.target && answer.path) {
            EXPECT_EQ(answer.stopped_by == Stop::target, truth.sign * objective >= target);
        }
        if (answer.stopped_by == Stop::gap) {
            EXPECT_LE(2 * std::abs(answer.bound.value_or(1 << 30) - objective),
                      std::abs(objective));
        }
    });
}

TEST_P(Generated, RanksAgreeWithTheBruteForce) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        if (!bt::search::find_strategy(search.strategy)->dives || turn % 7 != 1) return;
        search.ranks = std::array<std::size_t, 3>{2, 3, 8}[turn / 7 % 3];
        search.params["pause"] = turn % 2 == 0 ? "0" : "1";
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        EXPECT_EQ(answer.status, truth.proved_status(search.goal)) << search.ranks;
    });
}

// Each sitting has its own limit, strategy, kernel, and number of threads and ranks.
TEST_P(Generated, SittingsAddUpToTheBruteForce) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        if (turn % 11 != 2 || !is_exact(search)) return;
        const support::Folder folder;
        const Search last = search;
        search.checkpoint = folder.path() / "checkpoint";
        std::vector<generated::Path> listed;
        Answer answer;
        for (std::size_t sitting = 0; sitting < 5; ++sitting, ++turn) {
            const bool own = sitting % 2 == 0;
            search.strategy = own ? last.strategy : "memoized";
            search.options = own ? last.options : support::Values{};
            search.threads = 1 + static_cast<unsigned>(turn % 3);
            search.ranks = !own && turn % 4 == 1 ? 3 : 1;
            search.cpu = support::cpu_levels()[turn % support::cpu_levels().size()];
            search.limits = {};
            if (sitting < 4)
                (turn % 3 == 0 ? search.limits.solutions : search.limits.nodes) = 1 + turn % 13;
            answer = solve(search);
            listed.insert(listed.end(), answer.listed.begin(), answer.listed.end());
            answer.listed = listed;
            expect_nothing_false(search, answer, truth);
        }
        EXPECT_EQ(answer.status, truth.proved_status(search.goal));
    });
}

// The answers above would be right even if these never did anything.
TEST(GeneratedPruning, DominanceAndKeysDropNodesUnderEachStrategyThatUsesThem) {
    for (const Shape shape :
         {Shape{"generated_max", "dominating"}, Shape{"generated_min", "one-group"},
          Shape{"generated_total", "total-min"}}) {
        for (const char* strategy : {"auto", "memoized", "beam", "best-first"}) {
            bt::Statistics total;
            for (int seed = 0; seed < 40; ++seed) {
                total +=
                    solve(Search{.plugin = shape.plugin,
                                 .params = {{"seed", std::to_string(seed)}, {"shape", shape.shape}},
                                 .strategy = strategy})
                        .statistics;
            }
            EXPECT_GT(total.dominated, 0U) << shape.shape << ' ' << strategy;
            EXPECT_GT(total.memo_hits, 0U) << shape.shape << ' ' << strategy;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, Generated,
    testing::Values(Shape{"generated_plain", "bare"}, Shape{"generated_plain", "keyed"},
                    Shape{"generated_plain", "symmetric"}, Shape{"generated_max", "unbounded"},
                    Shape{"generated_max", "dominating"}, Shape{"generated_max", "one-group"},
                    Shape{"generated_max", "in-place"}, Shape{"generated_min", "unbounded"},
                    Shape{"generated_min", "dominating"}, Shape{"generated_min", "one-group"},
                    Shape{"generated_min", "in-place"}, Shape{"generated_min", "in-lanes"},
                    Shape{"generated_total", "total-max"}, Shape{"generated_total", "total-min"}));

}  // namespace
