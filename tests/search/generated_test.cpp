// The generated problem under limits, on ranks and across resumes.
#include <cstdlib>

#include "search/generated_searches.hpp"

namespace generated_searches {
namespace {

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
        if (search.strategy == "heuristic" || search.strategy == "improve") {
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
        EXPECT_TRUE(!is_exact(search) || answer.status == truth.proved_status(search.goal));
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

// The first run finishes without a proof, or is stopped; what it left must not stand for the
// second.
TEST_P(Generated, AResumeByAnotherStrategyOrOptionSearchesWhatIsUnproved) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        if (is_exact(search) || turn % 3 != 0) return;
        const support::Folder folder;
        search.checkpoint = folder.path() / "checkpoint";
        search.memory = 1 << 30;
        if (turn % 5 == 0) search.limits.nodes = turn % 17;
        solve(search);
        search.limits = {};
        search.options.clear();
        if (search.strategy == "heuristic") search.options["exact_depth"] = "99";
        if (search.strategy == "improve") search.strategy = turn % 2 == 0 ? "auto" : "dfs";
        const Answer answer = solve(search);
        expect_nothing_false(search, answer, truth);
        EXPECT_EQ(answer.status, truth.proved_status(search.goal));
    });
}

TEST_P(Generated, OneThreadWithANodeLimitRepeatsExactly) {
    for_each_search([](Search search, const Truth& /*truth*/, std::size_t turn) {
        if (search.threads != 1 || search.goal != Goal::best) return;
        search.limits.nodes = 20 + turn * 7 % 400;
        const Answer first = solve(search);
        const Answer again = solve(search);
        EXPECT_EQ(std::tie(first.path, first.bound, first.statistics.nodes, first.statistics.cut),
                  std::tie(again.path, again.bound, again.statistics.nodes, again.statistics.cut));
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
}  // namespace generated_searches
