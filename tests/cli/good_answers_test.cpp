// improve, auto, starts, keep and cutoff, as a user runs them.
#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class GoodAnswers : public testing::Test, public support::Shell {
protected:
    const std::string flow_shop =
        "bt-run --problem $BUILD/tests/plugins/plain_flowshop.so --threads 1 --format json ";
    const std::string tour =
        "bt-run --config tsptw.yaml --threads 1 --format json --log-level warn ";
};

// The best known makespan of ta051 is 3850, and a beam stays above 4000.
TEST_F(GoodAnswers, ImproveAndAutoComeNearTheBestKnownAndRepeatExactly) {
    for (const char* strategy : {"improve", "auto"}) {
        const std::string command = flow_shop + "--strategy " + strategy + " --node-limit ";
        const Ran ran = run(command + "1e7");
        EXPECT_EQ(ran.json("/status"), "feasible");
        EXPECT_LT(std::stoi(ran.json("/objective")), 4000);
        EXPECT_LT(std::stoi(ran.json("/bound")), 3850);
        EXPECT_EQ(run(command + "1e6").json("/solution"), run(command + "1e6").json("/solution"));
    }
}

TEST_F(GoodAnswers, AutoSaysWhatFoundEachSolutionAndWhatMightDoBetter) {
    const Ran ran = run(flow_shop + "--node-limit 1e6 --verbose");
    for (const char* part : {", by a dive", ", by improve", "a proof is far off"})
        EXPECT_TRUE(holds(ran.err, part));
}

TEST_F(GoodAnswers, AutosBoundMovesWhereADivesDoesNot) {
    run("awk 'BEGIN {srand(1); for (a = 1; a < 400; ++a) for (b = 0; b < a; ++b) if (rand() < "
        "0.75) print a, b}' > graph");
    const std::string clique =
        "bt-run --problem clique --input graph --threads 1 --format json --node-limit 3e6";
    EXPECT_LT(std::stoi(run(clique).json("/bound")) + 10,
              std::stoi(run(clique + " --strategy dfs").json("/bound")));
}

TEST_F(GoodAnswers, AStartIsFollowedByItsIdsOrByPosition) {
    run(tour + "> best; sed 's/, \"choices\": [^]]*]//' best > older");
    EXPECT_FALSE(holds(read("older"), "choices"));
    for (const char* file : {"best", "older"})
        EXPECT_EQ(run(tour + "--node-limit 0 --start " + file).json("/objective"), "174");
    EXPECT_TRUE(refused(run("bt-run --config knapsack.yaml --start best"),
                        "best:1: this is a result of problem 'tsptw'"));
    EXPECT_TRUE(refused(run(tour + "--start best --output best"), "another of this run's files"));
    EXPECT_TRUE(refused(run(tour + "--start best --goal count"),
                        "a start is for the goals first and best"));
    EXPECT_TRUE(refused(run("echo optimal > text; " + tour + "--start text"),
                        "text:1: this line is not JSON"));
}

// The last of the items that were packed no longer fits, and another does.
TEST_F(GoodAnswers, AStaleStartIsRepaired) {
    const std::string pack =
        "bt-run --problem knapsack --set params.capacity=10 --format json --input items ";
    write("items", "name,value,weight\na,10,4\nb,7,3\nc,6,3\nd,4,4\n");
    EXPECT_EQ(run(pack + "| tee start").json("/objective"), "23");
    write("items", "name,value,weight\na,10,4\nb,7,3\nc,6,4\nd,4,3\n");
    const Ran ran = run(pack + "--start start --verbose");
    EXPECT_TRUE(holds(ran.err, "by repairing the start"));
    EXPECT_EQ(ran.json("/status") + ran.json("/objective"), "optimal21");
}

TEST_F(GoodAnswers, KeptSolutionsAreTheBestThatAllLists) {
    const std::string values =
        " | grep '\"type\": \"solution' | grep -o '\"objective\": [0-9]*' | cut -d' ' -f2";
    for (const auto& [config, order] :
         {std::pair{"tsptw", "n"}, {"clique", "nr"}, {"knapsack", "nr"}}) {
        const std::string command =
            support::cat("bt-run --format json --config ", config, ".yaml ");
        const Ran kept = run(command + "--keep 7 | tee kept");
        EXPECT_EQ(kept.json("/rank", 6) + kept.json("/status", 7), "7optimal");
        EXPECT_EQ(run("cat kept" + values + " | sed 's/$/./'").out,
                  run(support::cat(command, "--goal all", values, " | sort -", order,
                                   " | head -7 | sed 's/$/./'"))
                      .out);
        EXPECT_EQ(run(command + "verify kept").json("/solutions"), "8") << config;
    }
    EXPECT_TRUE(refused(run(tour + "--keep 0"), "optimal, or a whole number from 1"));
    EXPECT_TRUE(refused(run(tour + "--keep 2 --goal all"), "keep is for the goal best"));
}

TEST_F(GoodAnswers, NothingBeatsACutoffPastTheOptimum) {
    EXPECT_EQ(run(tour + "--cutoff 174 --goal first").json("/objective"), "174");
    EXPECT_EQ(run(tour + "--cutoff 173.5").json("/status"), "infeasible");
    EXPECT_TRUE(refused(run("bt-run --problem nqueens --cutoff 1"), "has no objective"));
}

TEST_F(GoodAnswers, EachImprovementIsALineThatVerifies) {
    const std::string clique = "bt-run --config clique.yaml --format json ";
    const Ran ran = run(tour + "--strategy dfs --set output.improvements=true");
    const int improvements = std::stoi(ran.json("/stats/solutions"));
    ASSERT_EQ(ran.lines().size(), improvements + 1);
    ASSERT_GT(improvements, 1);
    for (int line = 1; line < improvements; ++line)
        EXPECT_LT(std::stoi(ran.json("/objective", line)),
                  std::stoi(ran.json("/objective", line - 1)));
    EXPECT_EQ(run(clique + "--set output.improvements=true | " + clique + "verify -").status, 0);
}

TEST_F(GoodAnswers, YahtzeesBoundsAgreeOnTheScore) {
    std::vector<long> nodes;
    for (const char* bound : {"assignment", "simple", "none"}) {
        const std::string game =
            support::cat("--config yahtzee.yaml --threads 1 --set params.bound=", bound);
        const Ran ran = run("bt-run --format json " + game);
        EXPECT_EQ(ran.json("/status") + ran.json("/objective"), "optimal327");
        nodes.push_back(std::stol(ran.json("/stats/nodes")));
        EXPECT_EQ(run("bt-run check --time-limit 1 " + game).status, 0);
    }
    EXPECT_TRUE(nodes[0] < nodes[1] && nodes[1] < nodes[2]);
}

}  // namespace
