#include "support/test.hpp"
#include "support/yahtzee_table.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class Running : public testing::Test, public support::Shell {
protected:
    static constexpr const char* wait_for =
        "wait_for() { until grep -q \"$1\" \"$2\" 2>/dev/null; do sleep 0.01; done; }\n";
};

TEST_F(Running, AResultHasTheFieldsOfTheContract) {
    const Ran ran = run("BT_CPU=baseline bt-run --config yahtzee.yaml --threads 3 --format json");
    for (const auto& [pointer, value] :
         std::vector<std::pair<std::string, std::string>>{{"/type", "result"},
                                                          {"/problem", "yahtzee"},
                                                          {"/instance", "1"},
                                                          {"/strategy", "memoized"},
                                                          {"/goal", "best"},
                                                          {"/status", "optimal"},
                                                          {"/stopped_by", "null"},
                                                          {"/objective", "327"},
                                                          {"/bound", "327"},
                                                          {"/count", "null"},
                                                          {"/solution/data/bonus", "35"},
                                                          {"/stats/max_depth", "13"},
                                                          {"/stats/threads", "3"},
                                                          {"/stats/kernel", "dive/baseline"}}) {
        EXPECT_EQ(ran.json(pointer), value);
    }
}

TEST_F(Running, ObjectivesKeepTheirDigitsAndTextStaysText) {
    const Ran ran =
        run("bt-run --problem extremes --set 'params={rungs: 1, worth: 9007199254740993, fault: "
            "bad-text}' --format json");
    EXPECT_EQ(ran.json("/objective"), "9007199254740993");
    EXPECT_EQ(ran.json("/solution/data/a \"name\""),
              "</script>\n\x01\uFFFD é \uFFFD\uFFFD\uFFFD\\");
}

TEST_F(Running, EachLimitIsNamedAndIsNoFailure) {
    for (const auto& [flag, name] :
         std::vector<std::pair<std::string, std::string>>{{"--time-limit 50ms", "time"},
                                                          {"--node-limit 1e6", "nodes"},
                                                          {"--solution-limit 1001", "solutions"}}) {
        const Ran ran =
            run("bt-run --problem nqueens --set params.n=20 --goal count --format json " + flag);
        EXPECT_EQ(ran.status, 0);
        EXPECT_EQ(ran.json("/stopped_by"), name);
    }
    const Ran endless =
        run("bt-run --problem extremes --set params.rungs=1e15 --strategy dfs --memory-limit 50MiB "
            "--format json");
    EXPECT_EQ(endless.json("/stopped_by"), "memory");
    EXPECT_EQ(endless.json("/status"), "unknown");
}

TEST_F(Running, ABatchIsPrintedInOrderWithOneSummary) {
    write("games", textbook::text_of(textbook::seeded_games(300, 1)));
    const Ran ran =
        run("for t in 1 5; do bt-run --problem "
            "yahtzee --input games --threads $t --set params.style=line | cut -d' ' -f15 > $t; "
            "done; cmp 1 5 && wc -l < 5");
    EXPECT_EQ(ran.out, "300\n");
    EXPECT_TRUE(holds(ran.err, "300 instances, 300 optimal"));
    EXPECT_LT(support::split(ran.err, '\n').size(), 20U);
}

TEST_F(Running, AMalformedInstanceEndsABatchAndEarlierResultsStand) {
    const Ran ran =
        run("(yes 12345 | head -39; echo 12347; yes 12345 | head -50) | bt-run --problem yahtzee "
            "--input - --threads 4 --format json");
    EXPECT_EQ(ran.status, 2);
    ASSERT_EQ(ran.lines().size(), 4U);
    EXPECT_EQ(ran.json("/instance", 2), "3");
    EXPECT_EQ(ran.json("/type"), "error");
    EXPECT_TRUE(holds(ran.json("/message"), "standard input:40: a die shows 7"));
}

TEST_F(Running, AnInstanceIsAnsweredBeforeTheNextArrives) {
    const Ran ran = run(std::string(wait_for) +
                        "(yes 12345 | head -13; wait_for optimal out; yes 11111 | head -13) | "
                        "bt-run --problem yahtzee --input - > out");
    EXPECT_EQ(ran.status, 0);
    EXPECT_TRUE(holds(read("out"), "instance 2: optimal, objective 70"));
}

TEST_F(Running, ARefusedRunLeavesTheOutputFileAlone) {
    write("kept", "precious");
    write("bad", "77777\n");
    for (const std::string flags :
         {"--problem nqueens --strategy none", "--problem yahtzee --input none",
          "--problem yahtzee --input bad", "--problem yahtzee --input bad --format json",
          "--problem yahtzee --input ./kept"}) {
        EXPECT_TRUE(refused(run("bt-run --output kept " + flags), ""));
        EXPECT_EQ(read("kept"), "precious") << flags;
    }
}

TEST_F(Running, OutputThatCannotBeWrittenIsAnError) {
    const std::string command = "bt-run --problem nqueens --log-level error ";
    for (const auto& [flags, message] :
         {std::pair{"--output /dev/full", "/dev/full: cannot write the results: No space left"},
          {">&-", "standard output: cannot write"}}) {
        const Ran ran = run(command + flags);
        EXPECT_EQ(ran.status, 2);
        EXPECT_TRUE(holds(ran.err, message));
        EXPECT_TRUE(holds(ran.err, "\nfeasible\n"));
    }
    EXPECT_TRUE(refused(run(command + "--goal all --set params.n=18 > /dev/full"),
                        "standard output: cannot write the results: No space left"));
    EXPECT_TRUE(refused(run(command + "--output none/out"),
                        "--output: cannot write 'none/out': No such file"));
}

TEST_F(Running, HeadEndsTheRunQuietly) {
    const Ran ran =
        run("bt-run --problem nqueens --set params.n=18 --goal all --log-level warn | head -1; "
            "exit ${PIPESTATUS[0]}");
    EXPECT_EQ(ran.status, 141);
    EXPECT_EQ(ran.err, "");
}

TEST_F(Running, PauseWaitsForEnterAfterEachSolution) {
    const Ran ran = run(std::string(wait_for) +
                        "(wait_for Q out; sleep 0.2; cp out before; echo) | bt-run --config "
                        "nqueens.yaml --pause > out; grep -c Q before out");
    EXPECT_EQ(ran.out, "before:4\nout:8\n");
}

TEST_F(Running, AMissingMemberIsLoggedOnce) {
    EXPECT_EQ(run("bt-run --problem generated_plain --strategy memoized --verbose 2>&1 | grep -c "
                  "'has no key'")
                  .out,
              "1\n");
}

}  // namespace
