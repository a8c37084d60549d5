#include "cli/long_runs.hpp"

namespace {

using support::holds;
using support::refused;

class Checkpoint : public long_runs::LongRun {
protected:
    // Saves come every 2 ms, so many of the kills fall inside one.
    void kill_and_resume(std::size_t index) const {
        const long_runs::Job job = jobs().at(index);
        const std::string command = "bt-run --format json --log-level warn " + job.flags;
        ASSERT_EQ(run(command + " --threads 1 --output whole").status, 0);
        std::mt19937 random(static_cast<unsigned>(index));
        int finished = 0;
        for (int kills = 0; kills < 100 || finished == 0;) {
            const std::string time =
                kills < 100
                    ? std::to_string(5 + random() % static_cast<unsigned>(job.milliseconds / 4)) +
                          "e-3"
                    : "300";
            const support::Ran ran = run(
                support::cat("timeout --foreground -s KILL ", time, ' ', command,
                             " --output out --checkpoint c --set checkpoint.every=2ms --threads ",
                             std::to_string(1 + random() % 4)));
            if (ran.status == 137) {
                ++kills;
                continue;
            }
            ASSERT_EQ(ran.err, "");
            ASSERT_EQ(essence("out"), essence("whole"));
            if (index < 2) {
                EXPECT_EQ(run("tail -1 out").json("/stats/nodes"),
                          run("tail -1 whole").json("/stats/nodes"));
            }
            run("rm c out");
            finished += kills == 0 ? 0 : 1;
        }
    }

    // The command is repeated, with new limits each time, until it is not stopped.
    support::Ran in_sittings(const std::string& flags) const {
        for (int sittings = 1; sittings < 200; ++sittings) {
            const support::Ran ran =
                run("bt-run --format json --checkpoint c --output out " + flags + "; cat out");
            if (ran.out.find("\"stopped_by\": \"") != std::string::npos) continue;
            EXPECT_GT(sittings, 2) << flags << ran.err;
            return ran;
        }
        ADD_FAILURE() << "it never ends: " << flags;
        return {};
    }

    const std::string queens =
        "bt-run --problem nqueens --goal count --checkpoint c --log-level warn ";
};

TEST_F(Checkpoint, ACountSurvivesAHundredKills) { kill_and_resume(0); }
TEST_F(Checkpoint, AListingSurvivesAHundredKills) { kill_and_resume(1); }
TEST_F(Checkpoint, ABranchAndBoundSurvivesAHundredKills) { kill_and_resume(2); }
TEST_F(Checkpoint, ABatchSurvivesAHundredKills) { kill_and_resume(3); }

TEST_F(Checkpoint, LimitsApplyToEachSittingAndNodesCoverThemAll) {
    const std::string flags = "--problem nqueens --goal all --threads 3 ";
    run("bt-run --format json --output whole " + flags);
    for (const char* limit : {"--node-limit 300", "--solution-limit 7"}) {
        const support::Ran ran = in_sittings(flags + limit);
        EXPECT_EQ(essence("out"), essence("whole"));
        EXPECT_GE(std::stoi(ran.json("/stats/nodes")), 2057);
        run("rm c");
    }
    EXPECT_EQ(in_sittings("--problem nqueens --set params.n=10 --goal count --solution-limit 50")
                  .json("/count"),
              "724");
}

TEST_F(Checkpoint, EveryStrategyGoesOnToTheSameOptimum) {
    const std::string optimum = run("bt-run --config tsptw.yaml --format json").json("/objective");
    for (const std::string strategy :
         {"dfs", "memoized", "beam", "best-first", "restarts", "auto"}) {
        const std::string command =
            support::cat("bt-run --config tsptw.yaml --format json --threads 1 --checkpoint ",
                         strategy, " --strategy ", strategy);
        const support::Ran first = run(command + " --solution-limit 1");
        const support::Ran again = run(command + " --node-limit 0");
        EXPECT_EQ(again.json("/objective") + again.json("/bound") + again.json("/stats/nodes"),
                  first.json("/objective") + first.json("/bound") + first.json("/stats/nodes"));
        const support::Ran last = run(command);
        EXPECT_EQ(last.json("/status") + last.json("/objective"), "optimal" + optimum) << strategy;
    }
}

TEST_F(Checkpoint, ABatchGivesItsStoppedInstancesAnotherSitting) {
    jobs();
    run("head -20 puzzles > few; bt-run --problem sudoku --input few --goal count --format json "
        "--output whole");
    in_sittings("--problem sudoku --input few --goal count --node-limit 500");
    EXPECT_EQ(essence("out"), essence("whole"));
}

TEST_F(Checkpoint, AFinishedRunPrintsItsResultsAgainInAnyFormat) {
    jobs();
    const std::string command = "bt-run --problem sudoku --input puzzles --checkpoint c";
    const std::string first = run(command).out;
    EXPECT_EQ(run(command + " --node-limit 0").out, first);
    EXPECT_EQ(run(command + " --node-limit 0 --output o; cat o").out, first);
    EXPECT_EQ(run(command + " --node-limit 0 --output o; cat o").out, first);
    EXPECT_EQ(run(command + " --node-limit 0 --format json | grep -c feasible").out, "300\n");
}

TEST_F(Checkpoint, SavingDoesNotChangeTheNodesOfARunOnOneThread) {
    jobs();
    for (const std::string search : {"--config pentominoes.yaml --goal count --solution-limit 1000",
                                     "--problem clique --input graph --set limits.gap=20%"}) {
        const std::string command = "rm -f c; bt-run --format json --threads 1 " + search;
        EXPECT_EQ(run(command + " --checkpoint c --set checkpoint.every=1ms").json("/stats/nodes"),
                  run(command).json("/stats/nodes"));
    }
}

TEST_F(Checkpoint, AnInterruptPrintsTheBestSoFarAndSaves) {
    const std::string command =
        "bt-run --problem nqueens --set params.n=20 --goal count --format json --checkpoint c";
    for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
        const support::Ran stopped = run(std::string("timeout --preserve-status --foreground -s ") +
                                         signal + " 0.5 " + command);
        EXPECT_EQ(stopped.status, status);
        EXPECT_EQ(stopped.json("/stopped_by"), "signal");
        EXPECT_EQ(run(command + " --node-limit 0").json("/count"), stopped.json("/count"));
    }
}

TEST_F(Checkpoint, OneThatIsDamagedNewerOrAnotherRunsIsRefusedAndLeftAlone) {
    run(queens + "--node-limit 50");
    const std::string good = read("c");
    EXPECT_TRUE(refused(run(queens + "--set params.n=9"),
                        "another run's: params.n is the default there and 9 here"));
    EXPECT_TRUE(refused(run(queens + "--goal all"), "the goal is count there and all here"));
    EXPECT_EQ(read("c"), good);
    std::string flipped = good;
    flipped[flipped.size() - 3] ^= 1;
    for (const auto& [bytes, reason] :
         {std::pair{flipped, "damaged"},
          {good.substr(0, good.size() - 1), "damaged"},
          {good.substr(0, 16), "damaged"},
          {"", "not a bt checkpoint"},
          {"bt checkpoint 4" + good.substr(15), "version 4, from a newer bt"}}) {
        write("c", bytes);
        EXPECT_TRUE(refused(run(queens), reason));
        EXPECT_EQ(read("c"), bytes);
    }
    EXPECT_TRUE(holds(run("s() { bt-run --problem sudoku --input in --checkpoint d; }; printf "
                          "%081d 0 > in; s; printf %081d 1 > in; s")
                          .err,
                      "the input is 81 bytes with hash"));
}

TEST_F(Checkpoint, AListingIsNotResumedIntoAFileThatHasChanged) {
    const std::string command = queens + "--goal all --output out --solution-limit 5";
    run(command + "; sed -i 1d out");
    EXPECT_TRUE(refused(run(command), "does not hold the solutions that were listed before"));

    // Nor after a sitting on standard output, though that one listed nothing.
    const std::string whole = run("rm c; " + queens + "--goal all --output out; cat out").out;
    run(queens + "--goal all");
    EXPECT_TRUE(refused(run(command), "does not hold the solutions"));
    EXPECT_EQ(read("out"), whole);
}

TEST_F(Checkpoint, ItNeedsAFileOfItsOwnAndARegularInput) {
    EXPECT_TRUE(refused(run("bt-run --problem sudoku --input - --checkpoint c"), "regular file"));
    EXPECT_TRUE(refused(run(queens + "--output ./c"), "another of this run's files"));
    EXPECT_TRUE(refused(run(queens +
                            "--set params.n=20 >/dev/null & until test -e c.lock; do sleep 0.01; "
                            "done; sleep 0.1; " +
                            queens + "; s=$?; kill $!; wait; exit $s"),
                        "another run is using"));
}

TEST_F(Checkpoint, AFailedSaveIsLoudAndKeepsTheLastGoodOne) {
    run(queens + "--node-limit 50; mkdir c.tmp");
    const std::string good = read("c");
    const support::Ran ran = run(queens + "--log-level off");
    EXPECT_EQ(ran.out, "complete, 92 solutions\n");
    EXPECT_TRUE(refused(ran, "c: cannot save the checkpoint"));
    EXPECT_TRUE(holds(ran.err, "the last good one stands"));
    EXPECT_EQ(read("c"), good);
    EXPECT_TRUE(refused(run("rm c; " + queens), "nothing has been saved"));
}

// Each line of an index has a checkpoint, the flags of its run, and the verdict that it must reach.
TEST_F(Checkpoint, ThoseOfEveryReleaseResume) {
    int resumed = 0;
    for (const auto& release :
         std::filesystem::directory_iterator(support::source_folder() / "tests/checkpoints")) {
        for (const std::string& line :
             support::split(support::read_file(release.path() / "index.tsv"), '\n')) {
            const auto fields = support::split(line, '\t');
            const support::Ran ran = run("cp '" + release.path().string() +
                                         "'/* .; BT_CPU=baseline bt-run --checkpoint " +
                                         fields.at(0) + ' ' + fields.at(1));
            EXPECT_TRUE(holds(ran.err, "resuming from"));
            const bool has_constraints = holds(line, "jobshop") || holds(line, "flatzinc");
            const bool lost_its_model = fields.at(0) == "cliques.ckpt";
            EXPECT_TRUE(has_constraints || lost_its_model || !holds(ran.err, "searched again"))
                << line;
            EXPECT_TRUE(holds(ran.out, fields.at(2))) << line;
            ++resumed;
        }
    }
    EXPECT_GE(resumed, 47);
}

}  // namespace
