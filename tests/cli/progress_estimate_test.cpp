// Progress and estimates. How near an estimate comes depends on time, so that is not tested.
#include "support/test.hpp"

namespace {

using support::holds;

class Progress : public testing::Test, public support::Shell {
protected:
    // What a real pseudo-terminal is sent.
    std::string on_a_terminal(const std::string& command) const {
        write("command", "stty cols 120; " + command);
        return run("TERM=xterm NO_COLOR= python3 -c 'import pty; pty.spawn([\"bash\", "
                   "\"command\"])'")
            .out;
    }

    const std::string count =
        "bt-run --problem nqueens --set params.n=20 --goal count --time-limit 1.8";
};

TEST_F(Progress, ACountHasOneLiveLineWhichIsGoneAtTheEnd) {
    const std::string screen = on_a_terminal(count);
    for (const char* part :
         {"\r\x1b[36m", "% done, about ", " left, ", " nodes/s, ", " MiB", "\r\x1b[Kfeasible"})
        EXPECT_TRUE(holds(screen, part));
    EXPECT_EQ(screen.find('\n', screen.find("% done")),
              screen.find('\n', screen.find("\x1b[Kfeasible")));
}

TEST_F(Progress, AnOptimisationShowsItsGapAndABatchItsInstances) {
    run("awk 'BEGIN {srand(1); for (a = 1; a < 400; ++a) for (b = 0; b < a; ++b) if (rand() < 0.9) "
        "print a, b}' > graph");
    const std::string screen =
        on_a_terminal("NO_COLOR=1 bt-run --problem clique --input graph --time-limit 1.3");
    for (const char* part : {"\rbest ", ", bound ", ", gap "}) EXPECT_TRUE(holds(screen, part));
    EXPECT_EQ(screen.find("\x1b[3"), std::string::npos);
    EXPECT_TRUE(holds(on_a_terminal("(printf '%081d\\n' 0 0 0; sleep 1.3) | bt-run --problem "
                                    "sudoku --input - --output out"),
                      "3 instances done"));
}

TEST_F(Progress, ItHonoursTheLogLevelAndIsALogLineElsewhere) {
    EXPECT_EQ(on_a_terminal(count + " --log-level warn").find('\x1b'), std::string::npos);
    const std::string log = run(count + " --set params.n=22 --threads 1 --time-limit 11").err;
    EXPECT_TRUE(holds(log, "info: progress: "));
    EXPECT_EQ(log.find_first_of("\r\x1b"), std::string::npos);
}

TEST_F(Progress, ItNeverListsABillionChoices) {
    const std::string screen = on_a_terminal(
        "ulimit -v 1000000; bt-run --strategy dfs --time-limit 1.3 --problem extremes --goal count "
        "--set params.width=1e9 --threads 1");
    EXPECT_TRUE(holds(screen, " nodes/s"));
    EXPECT_EQ(screen.find("warning"), std::string::npos) << screen;
}

TEST(Estimate, ASmallTreeIsSearchedWhole) {
    const support::Ran ran =
        support::Shell().run("bt-run estimate --problem nqueens --goal all --format json");
    EXPECT_EQ(ran.json("/estimate/nodes") + ' ' + ran.json("/estimate/solutions_range") + ' ' +
                  ran.json("/estimate/exact"),
              "2057 [92,92] true");
}

// A range is two standard errors either side, so about one run in twenty misses it. With three
// times that, no sound run does.
TEST(Estimate, ALargeCountIsNearTheTruthAndItsRangeSaysHowNear) {
    const support::Ran ran = support::Shell().run(
        "bt-run estimate --problem nqueens --set params.n=19 --goal count --format json");
    constexpr double truth = 4968057848;  // OEIS A000170
    const double solutions = std::stod(ran.json("/estimate/solutions"));
    const double below = solutions - std::stod(ran.json("/estimate/solutions_range/0"));
    const double above = std::stod(ran.json("/estimate/solutions_range/1")) - solutions;
    EXPECT_NEAR(solutions / truth, 1, 0.5);
    EXPECT_GT(truth, solutions - 3 * below);
    EXPECT_LT(truth, solutions + 3 * above);
    EXPECT_LT(below + above, truth);
}

TEST(Estimate, ItSaysWhenItsSamplesCannotBeTrusted) {
    const std::string command =
        "bt-run estimate --problem nqueens --set params.n=1000 --time-limit 0.3";
    EXPECT_TRUE(holds(support::Shell().run(command).out, "disagree too much"));
    EXPECT_EQ(support::Shell().run(command + " --format json").json("/estimate/reliable"), "false");
}

// No sample can tell whether a colouring with fewer colours exists. The second graph is complete,
// so its tree is one path.
TEST(Estimate, UnderBestItIsRoughUnlessTheTreeWasSearchedWhole) {
    const support::Shell shell;
    const std::string command =
        "bt-run estimate --problem colouring --set params.percent=60 --threads 1 ";
    const support::Ran text = shell.run(command + "--time-limit 0.1");
    EXPECT_TRUE(text.lines().at(0).ends_with("(rough)")) << text.out;
    EXPECT_TRUE(holds(text.out, "A better one can make the tree hundreds of times smaller"));
    const support::Ran whole = shell.run(command + "--set params.percent=100 --format json");
    EXPECT_EQ(whole.json("/estimate/nodes") + ' ' + whole.json("/estimate/reliable"), "65 true");
}

// Its samples agree closely, which says nothing of the best value.
TEST(Estimate, UnderBestSamplesThatAgreeDoNotMakeItReliable) {
    const support::Ran ran = support::Shell().run(
        "awk 'BEGIN {srand(1); for (a = 1; a < 1500; ++a) for (b = 0; b < a; ++b) if (rand() < "
        "0.5) print a, b}' | bt-run estimate --problem clique --input - --format json");
    EXPECT_EQ(ran.json("/estimate/reliable"), "false");
}

}  // namespace
