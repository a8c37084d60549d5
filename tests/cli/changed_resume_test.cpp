// A resume by another build of the plugin, another strategy, or other options.
#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class ChangedResume : public testing::Test, public support::Shell {
protected:
    // Stops deep in the root's first choice, where there is no solution.
    void stop_a_build(const std::string& defines) const {
        ASSERT_TRUE(holds(run_a_build(defines, " --node-limit 3000").out, "unknown"));
    }
    Ran run_a_build(const std::string& defines, const std::string& flags = "") const {
        return run(
            support::cat("cc -shared -fPIC -I$SOURCE/core/sdk/include "
                         "$SOURCE/tests/plugins/rebuilt.c -o tree.so ",
                         defines,
                         "; bt-run --problem ./tree.so --strategy dfs --threads 1 --log-level warn "
                         "--checkpoint c",
                         flags));
    }
};

TEST_F(ChangedResume, ARebuiltPluginMustDeclareTheSameVersion) {
    stop_a_build("");
    const std::string saved = read("c");
    const Ran ran = run_a_build("-DBUILD=1");
    EXPECT_TRUE(refused(ran, "does not declare model_version = 1"));
    EXPECT_TRUE(holds(ran.err, "checkpoint.trust_plugin"));
    EXPECT_TRUE(refused(run_a_build("-DVERSION=2"), "was version 1 and is now version 2"));
    EXPECT_EQ(read("c"), saved);
    EXPECT_TRUE(holds(run_a_build("-DVERSION=1").out, "feasible"));
}

TEST_F(ChangedResume, ARebuiltPluginMustGiveTheSameChoices) {
    stop_a_build("-DVERSION=1");
    const std::string saved = read("c");
    EXPECT_TRUE(refused(run_a_build("-DVERSION=1 -DREVERSED"), "no longer gives the same choices"));
    EXPECT_EQ(read("c"), saved);
}

TEST_F(ChangedResume, AKeyOverridesThatWithAWarning) {
    stop_a_build("");
    const Ran ran = run_a_build("-DBUILD=1", " --set checkpoint.trust_plugin=true");
    EXPECT_TRUE(holds(ran.out, "feasible"));
    EXPECT_TRUE(holds(ran.err, "warning: c: the plugin has changed"));
}

TEST_F(ChangedResume, AnotherOptionSearchesAgain) {
    const std::string beam = "bt-run --config tsptw.yaml --strategy beam --checkpoint c ";
    EXPECT_TRUE(holds(run(beam + "--set strategy.width=1").out, "feasible, objective 189"));
    EXPECT_TRUE(holds(run(beam).out, "optimal, objective 174"));
}

TEST_F(ChangedResume, EveryUnprovedResultOfABatchIsSearchedAgain) {
    const std::string games =
        "bt-run --problem yahtzee --input $SOURCE/tests/cli/yahtzee-three-games.txt --format json "
        "--checkpoint c ";
    const std::string greedy = games + "--strategy heuristic --set strategy.exact_depth=0 ";
    const std::string optima =
        " | grep -c '\"strategy\": \"dfs\".*\"optimal\".*\"objective\": 178'";
    EXPECT_EQ(run(greedy).json("/objective", 0), "176");
    EXPECT_EQ(run(games + "--strategy dfs" + optima).out, "3\n");
    run("rm c; " + greedy + "--output out; " + games + "--strategy dfs --output out");
    EXPECT_EQ(run("cat out" + optima + "; wc -l < out").out, "3\n3\n");
    // As the first release saved it.
    run("cp $SOURCE/tests/cli/yahtzee-three-games.ckpt c");
    EXPECT_EQ(run(games + "--strategy dfs" + optima).out, "3\n");
}

TEST_F(ChangedResume, OtherValuesOfKeepOrCutoffAreRefused) {
    const std::string tour = "bt-run --config tsptw.yaml --checkpoint c --node-limit 50 ";
    run(tour + "--keep 3 --cutoff 200");
    EXPECT_TRUE(refused(run(tour + "--keep 4 --cutoff 200 --log-level warn"),
                        "keep is 3 there and 4 here"));
    EXPECT_TRUE(refused(run(tour + "--keep 3 --log-level warn"), "cutoff is 200 there"));
}

// Each run is shorter than the beam's last passes.
TEST_F(ChangedResume, UnderAutoShortRunsAddUpToAProof) {
    const Ran ran =
        run("for run in $(seq 300); do bt-run --config tsptw.yaml --threads 1 --checkpoint c "
            "--node-limit 100 | grep optimal && break; done");
    EXPECT_TRUE(holds(ran.out, "optimal, objective 174"));
}

}  // namespace
