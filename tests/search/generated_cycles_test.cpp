// Every strategy on random graphs with cycles, beside a brute force for shortest paths.
#include <gtest/gtest.h>

#include <array>
#include <string_view>

#include "plugins/cyclic_graph.hpp"
#include "plugins/generated_truth.hpp"
#include "search/strategies/strategy.hpp"
#include "support/files.hpp"
#include "support/solving.hpp"

namespace {

using bt::Goal;
using bt::Status;
using generated::CyclicGraph;
using support::Answer;
using support::Search;

class Cyclic : public testing::TestWithParam<std::string_view> {
protected:
    static bool has_key() { return !GetParam().starts_with("keyless") && GetParam() != "counting"; }
    static bool has_objective() { return !GetParam().ends_with("unvalued"); }

    // Without a key, no search can end where there is no solution, so those have a limit.
    template <class Check>
    static void for_each_search(const Check& check) {
        const auto levels = support::cpu_levels();
        const auto seeds = generated::seeds();
        for (int seed = 4 * seeds.front(); seed < 4 * (seeds.back() + 1); ++seed) {
            const CyclicGraph graph(seed, !has_key());
            auto turn = static_cast<std::size_t>(seed);
            for (const Goal goal : {Goal::first, Goal::best}) {
                if (goal == Goal::best && !has_objective()) continue;
                for (const bt::search::Strategy* strategy : bt::search::strategies()) {
                    ++turn;
                    Search search{
                        .plugin = "generated_cyclic",
                        .params = {{"seed", std::to_string(seed)},
                                   {"shape", std::string(GetParam())}},
                        .goal = goal,
                        .strategy = std::string(strategy->name),
                        .threads = std::array{1U, 2U, 5U}[turn % 3],
                        .cpu = levels[turn / 3 % levels.size()],
                        .pacing = turn % 2 == 0 ? support::fine_pacing : bt::search::Pacing{}};
                    search.limits.nodes = must_end(search, graph) ? 10'000'000 : 3000;
                    SCOPED_TRACE(describe(search));
                    check(search, graph, turn);
                    if (HasFailure()) return;
                }
            }
        }
    }

    static bool must_end(const Search& search, const CyclicGraph& graph) {
        if (!bt::search::find_strategy(search.strategy)->takes_cycles) return false;
        if (has_key()) return true;
        return graph.to_goal[0] != CyclicGraph::unreachable &&
               (search.strategy != "best-first" || has_objective());
    }

    static void expect_nothing_false(const Answer& answer, const CyclicGraph& graph) {
        const std::int64_t least = graph.to_goal[0];
        if (answer.path) {
            ASSERT_TRUE(graph.cost_of(*answer.path));
            EXPECT_EQ(answer.objective,
                      has_objective() ? graph.cost_of(*answer.path) : std::nullopt);
        }
        if (answer.bound && least != CyclicGraph::unreachable) {
            EXPECT_LE(*answer.bound, least);
        }
        if (answer.status == Status::optimal) {
            EXPECT_EQ(answer.objective, least);
        }
        if (answer.status == Status::infeasible) {
            EXPECT_EQ(least, CyclicGraph::unreachable);
        }
    }

    static Status proved_status(const Search& search, const CyclicGraph& graph) {
        if (graph.to_goal[0] == CyclicGraph::unreachable) return Status::infeasible;
        return search.goal == Goal::best ? Status::optimal : Status::feasible;
    }
};

TEST_P(Cyclic, EachStrategyAgreesWithTheBruteForceOrSaysWhatToUse) {
    int refusals = 0;
    for_each_search([&](const Search& search, const CyclicGraph& graph, std::size_t /*turn*/) {
        try {
            const Answer answer = solve(search);
            expect_nothing_false(answer, graph);
            if (must_end(search, graph)) {
                EXPECT_EQ(answer.status, proved_status(search, graph));
            }
        } catch (const bt::host::UserFailure& failure) {
            EXPECT_FALSE(bt::search::find_strategy(search.strategy)->takes_cycles);
            EXPECT_TRUE(
                std::string_view(failure.what()).find("use auto, deepening or best-first") !=
                std::string_view::npos)
                << failure.what();
            ++refusals;
        }
    });
    // A state that counts its moves shows no cycle without a key.
    EXPECT_EQ(refusals > 0, has_key() || GetParam() == "keyless");
}

TEST_P(Cyclic, ASmallMemoryLeavesNothingFalse) {
    for_each_search([](Search search, const CyclicGraph& graph, std::size_t turn) {
        if (!must_end(search, graph)) return;
        search.memory = std::array<std::size_t, 3>{1, 5000, 60000}[turn / 2 % 3];
        search.limits.nodes = 3000;
        expect_nothing_false(solve(search), graph);
    });
}

TEST_P(Cyclic, SittingsAndRanksEndAtTheBruteForce) {
    for_each_search([](Search search, const CyclicGraph& graph, std::size_t turn) {
        if (!must_end(search, graph) || turn % 3 != 0) return;
        const support::Folder folder;
        search.checkpoint = folder.path() / "checkpoint";
        Search first = search;
        first.limits.nodes = turn * turn % 200;
        expect_nothing_false(solve(first), graph);
        if (search.strategy == "auto") search.ranks = 1 + turn % 4;
        const Answer answer = solve(search);
        expect_nothing_false(answer, graph);
        EXPECT_EQ(answer.status, proved_status(search, graph));
    });
}

INSTANTIATE_TEST_SUITE_P(Shapes, Cyclic,
                         testing::Values("keyed", "unbounded", "dominating", "unvalued", "keyless",
                                         "counting", "keyless-unvalued"));

}  // namespace
