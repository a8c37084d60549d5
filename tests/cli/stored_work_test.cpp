// What a release stored is kept, and is trusted only where it is known to mean the same.
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;

class StoredWork : public testing::Test, public support::Shell {
protected:
    // In a folder with a copy of those samples.
    Ran among(const std::string& samples, const std::string& command) const {
        return run(
            cat("cp $SOURCE/tests/checkpoints/", samples, "/* .; BT_CPU=baseline ", command));
    }

    const std::string shop = " --problem jobshop --input shop.txt ";
};

TEST_F(StoredWork, ThePathsOfAConstraintModelBecomeItsSolutionsAndItsBoundIsDropped) {
    const Ran best = among("v2-constraints",
                           "bt-run --checkpoint learning.ckpt --format json --node-limit 0" + shop);
    EXPECT_EQ(best.json("/status") + best.json("/objective") + best.json("/bound"),
              "feasible201null");
    EXPECT_TRUE(holds(best.err, "searched again"));
    EXPECT_EQ(
        run("cmp learning.ckpt.old $SOURCE/tests/checkpoints/v2-constraints/learning.ckpt").status,
        0);
    write("best", best.out);
    EXPECT_TRUE(holds(run("bt-run verify best" + shop).out, "1 of 1 solutions are valid"));
    EXPECT_TRUE(holds(run("bt-run --checkpoint keep.ckpt --keep 3 --node-limit 0" + shop).out,
                      "rank 3, objective 149"));
}

TEST_F(StoredWork, AListingThatStartsAgainHasEachSolutionOnceAndTheOldOneBesideIt) {
    among("v2-constraints",
          "bt-run --problem flatzinc --input queens.fzn --goal all --checkpoint all.ckpt --output "
          "all.txt");
    EXPECT_EQ(
        run("grep -c 'q =' all.txt; sort -u all.txt | grep -c 'q ='; grep -c 'q =' all.txt.old")
            .out,
        "92\n92\n40\n");
}

TEST_F(StoredWork, OldResultsStillVerifyAndStartARun) {
    EXPECT_TRUE(holds(among("v2-constraints", "bt-run verify shop.jsonl" + shop).out,
                      "1 of 1 solutions are valid"));
    EXPECT_EQ(run("bt-run verify queens.jsonl --problem flatzinc --input queens.fzn").status, 0);
    EXPECT_TRUE(holds(run("bt-run --verbose --start shop.jsonl" + shop).err, "by the start"));
    EXPECT_EQ(run("sed 's/\"starts\": \\[\\[[0-9]*/\"starts\": [[999/' shop.jsonl > bad; bt-run "
                  "verify bad" +
                  shop)
                  .status,
              1);
}

// The samples are of two models that the clique plugin no longer picks. By a brute force, the graph
// has 2,136 maximal cliques, and the largest 21 have 8 vertices.
class DroppedModel : public testing::Test, public support::Shell {
protected:
    void SetUp() override { run("cp $SOURCE/tests/cli/dropped-models/* ."); }
    Ran clique(const std::string& flags) const {
        return run("bt-run " + flags + " --problem clique --input graph.txt");
    }
};

TEST_F(DroppedModel, ItsWorkIsWholeInAModelWithTheSameTree) {
    const Ran saved = clique("--checkpoint best.ckpt --node-limit 0");
    EXPECT_TRUE(holds(saved.out, "objective 8, bound 15"));
    EXPECT_FALSE(holds(saved.err, "warning"));
    EXPECT_TRUE(holds(clique("--checkpoint best.ckpt").out, "optimal, objective 8"));
    EXPECT_TRUE(holds(clique("verify best.jsonl").out, "1 of 1 solutions are valid"));
}

TEST_F(DroppedModel, OneWithATreeOfItsOwnStillServesWhatWasStored) {
    const Ran rest = clique("--checkpoint count.ckpt --goal count");
    EXPECT_TRUE(holds(rest.out, "complete, 2136 solutions"));
    EXPECT_FALSE(holds(rest.err, "warning"));

    clique("--checkpoint all.ckpt --goal all --output all.txt");
    EXPECT_EQ(run("grep -c ^clique all.txt; sort -u all.txt | grep -c ^clique").out,
              "2136\n2136\n");
    EXPECT_TRUE(holds(clique("--checkpoint keep.ckpt --keep 3").out, "rank 3, objective 8"));
    EXPECT_TRUE(holds(clique("verify keep.jsonl").out, "2 of 2 solutions are valid"));
}

TEST_F(DroppedModel, ItsWorkIsSearchedAgainInAnotherTree) {
    const Ran ran = clique("--checkpoint best.ckpt --set model=absorbing-256");
    EXPECT_TRUE(holds(ran.err, "searched again"));
    EXPECT_TRUE(holds(ran.out, "optimal, objective 8"));
    EXPECT_EQ(run("cmp best.ckpt.old $SOURCE/tests/cli/dropped-models/best.ckpt").status, 0);
}

TEST_F(DroppedModel, APluginThatIsNotShippedIsRefused) {
    EXPECT_TRUE(support::refused(
        run("cp $BUILD/lib/bt/plugins/clique.so .; bt-run --problem ./clique.so --input graph.txt "
            "--checkpoint best.ckpt --log-level warn"),
        "it no longer has the model colouring-128"));
}

// Format 1 does not say which build of a plugin wrote it.
TEST_F(StoredWork, FormatOneIsWholeForAShippedPluginAndSearchedAgainForAnother) {
    const std::string flags =
        " --set params.n=12 --goal count --checkpoint queens-count.ckpt --format json";
    const Ran shipped = among("v1", "bt-run --problem nqueens --node-limit 0" + flags);
    EXPECT_NE(shipped.json("/count"), "0");
    EXPECT_FALSE(holds(shipped.err, "warning"));
    const Ran other = among(
        "v1",
        "cp $BUILD/lib/bt/plugins/nqueens.so .; bt-run --problem ./nqueens.so --node-limit 0" +
            flags);
    EXPECT_EQ(other.json("/count"), "0");
    EXPECT_TRUE(holds(other.err, "searched again"));
    EXPECT_EQ(run("bt-run --problem ./nqueens.so" + flags).json("/count"), "14200");
}

TEST_F(StoredWork, TheOpenWorkOfTheSameEngineGoesOn) {
    const std::string count =
        "bt-run --problem flatzinc --input queens.fzn --goal count --checkpoint new --format json";
    among("v2-constraints", count + " --solution-limit 40");
    const Ran again = run(count + " --node-limit 0");
    EXPECT_EQ(again.json("/count"), "40");
    EXPECT_FALSE(holds(again.err, "warning"));
    EXPECT_EQ(run(count).json("/count"), "92");
}

TEST_F(StoredWork, AResumeToStandardOutputPrintsEveryEarlierResult) {
    const std::string command =
        "bt-run --problem sudoku --input puzzles --checkpoint c --format json --log-level warn";
    EXPECT_EQ(
        run(cat("yes $(printf %081d 0) | head -40000 > puzzles; ", command, " | wc -l; ", command,
                " --node-limit 0 | grep -c feasible; test $(stat -c %s c) -gt 4194304 && echo "
                "large"))
            .out,
        "40000\n40000\nlarge\n");
}

}  // namespace
