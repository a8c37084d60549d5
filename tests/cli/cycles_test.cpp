// Models whose moves can be taken back, through bt-run.
#include "plugins/cyclic_graph.hpp"
#include "search/strategies/strategy.hpp"
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

class Cycles : public testing::Test, public support::Shell {
protected:
    // Those in which a goal can be reached, and the root is on a cycle that passes no goal.
    static std::vector<std::string> graphs(const std::string& shape) {
        std::vector<std::string> options;
        for (int seed = 0; options.size() < 4; ++seed) {
            const generated::CyclicGraph graph(seed, false);
            const auto is_loop = [](const auto& arc) { return arc.to == 0 && arc.is_open; };
            if (graph.to_goal[0] != graph.unreachable &&
                std::ranges::any_of(graph.arcs[0], is_loop))
                options.push_back(cat(" --problem generated_cyclic --set params.shape=", shape,
                                      " --set params.seed=", std::to_string(seed)));
        }
        return options;
    }
};

TEST_F(Cycles, EachStrategyWalksTheLineOrSaysWhatToUse) {
    for (const bt::search::Strategy* strategy : bt::search::strategies()) {
        const Ran ran = run(cat("bt-run --problem line --strategy ", strategy->name));
        if (strategy->takes_cycles || ran.status == 0) {
            EXPECT_EQ(ran.out, "choices [1, 1, 1]\noptimal, objective 3\n") << strategy->name;
        } else {
            EXPECT_TRUE(refused(ran, "use auto, deepening or best-first")) << strategy->name;
        }
    }
}

TEST_F(Cycles, CountAllAndKeepStopAtAKeyThatRepeats) {
    for (const char* wanted : {"--goal count", "--goal all", "--keep 3",
                               "--goal count --strategy dfs", "--keep 2 --strategy best-first"}) {
        const Ran ran = run(cat("bt-run --problem line ", wanted));
        EXPECT_TRUE(refused(ran, "needs a model with no cycles")) << wanted;
        EXPECT_FALSE(holds(ran.out, "complete") || holds(ran.out, "optimal"));
    }
}

TEST_F(Cycles, CompareLeavesOutWhatCannotEndAndEstimateRefuses) {
    const Ran ran = run("bt-run compare --problem line --report page.html");
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(holds(ran.err, "dfs cannot end on a model with cycles, and is left out"));
    EXPECT_TRUE(holds(ran.out, "deepening"));
    EXPECT_FALSE(holds(ran.out, "no winner"));
    EXPECT_EQ(run("bt-run compare --problem line --strategies dfs,beam").status, 2);
    EXPECT_TRUE(refused(run("bt-run estimate --problem line"), "a model with cycles"));
}

TEST_F(Cycles, ACycleThatGainsIsAnError) {
    for (const std::string& graph : graphs("unbounded")) {
        const std::string gaining = graph + " --set params.toll=-50 --time-limit 20";
        for (const char* strategy : {"auto", "deepening", "best-first"})
            EXPECT_TRUE(refused(run(cat("bt-run --strategy ", strategy, gaining)),
                                "with a better objective", 3))
                << strategy << graph;
        EXPECT_TRUE(holds(run("bt-run check" + gaining).out, "fault in value"));
    }
}

TEST_F(Cycles, CheckAcceptsARightModelAndCatchesAKeyOrABoundThatIsWrong) {
    for (const auto& [shape, verdict] : {std::pair{"keyed", "check passed"},
                                         {"unvalued", "check passed"},
                                         {"capped", "fault in key: two states have equal keys"},
                                         {"overbounded", "fault in bound"}}) {
        for (const std::string& graph : graphs(shape))
            EXPECT_TRUE(holds(run("bt-run check --time-limit 1" + graph).out, verdict)) << graph;
    }
}

// The first takes 51 moves, as published. In the second a wall stands in car A's row.
TEST_F(Cycles, RushHourIsProvedOrHasNoWayOut) {
    for (const char* strategy : {"auto", "deepening", "best-first"}) {
        const std::string command = cat("bt-run --problem rush_hour --strategy ", strategy);
        EXPECT_TRUE(holds(run(command).out, "optimal, objective 51\n")) << strategy;
        EXPECT_EQ(run(command + " --set params.board=GBBoLoGHIoLoGHIAAxCCCKoMooJKoMEEJFFo").out,
                  "infeasible\n")
            << strategy;
    }
}

}  // namespace
