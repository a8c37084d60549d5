// Runs on a machine that is short of something end in the right answer or a clear error.
#include "support/test.hpp"

namespace {

using support::holds;
using support::refused;

class ScarceResources : public testing::Test, public support::Shell {};

TEST_F(ScarceResources, AtAMemoryCeilingEveryStrategySaysNothingFalse) {
    run("awk 'BEGIN {srand(1); for (a = 1; a < 150; ++a) for (b = 0; b < a; ++b) if (rand() < 0.7) "
        "print a, b}' > graph");
    const std::string command = "bt-run --problem clique --input graph --format json --threads 4";
    const std::string optimum = run(command).json("/objective");
    for (const std::string strategy : {"auto", "memoized", "beam", "best-first", "restarts"}) {
        const support::Ran ran = run(
            support::cat("ulimit -v 60000; ", command, " --time-limit 1 --strategy ", strategy));
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_GE(std::stoi(ran.json("/bound")), std::stoi(optimum));
        EXPECT_TRUE(ran.json("/status") != "optimal" || ran.json("/objective") == optimum);
    }
}

TEST_F(ScarceResources, LargeStatesAndLongKeysKeepToTheMemoryLimit) {
    run("awk 'BEGIN {n = 300; for (i = 0; i < n; ++i) printf \"r%d c%d \", i, i; print \"\"; "
        "for (i = 0; i < n * n; ++i) print \"r\" int(i / n), \"c\" i % n}' > assignment; "
        "(seq -f i%.0f -s ' ' 100000; seq -f i%.0f 100000) > diagonal");
    const std::string cover =
        "bt-run --problem exact-cover --format json --memory-limit 100MiB --time-limit 1 ";
    for (const char* strategy : {"beam", "best-first", "heuristic"}) {
        const support::Ran ran = run(cover + "--input assignment --strategy " + strategy);
        EXPECT_LE(std::stoll(ran.json("/stats/peak_memory_bytes")), 135 << 20) << strategy;
    }
    for (const char* goal : {"first", "count"})
        EXPECT_EQ(
            run(cover + "--time-limit 60 --input diagonal --goal " + goal).json("/stats/solutions"),
            "1");
}

// A stack this large cannot be mapped, so no thread starts.
TEST_F(ScarceResources, WithNoThreadsEachCommandStillAnswers) {
    const std::string starved = "ulimit -s 4000000; ulimit -v 1000000; bt-run --threads 4 ";
    EXPECT_EQ(run(starved +
                  "--problem nqueens --set params.n=14 --goal count --checkpoint c --report r.html")
                  .out,
              "complete, 365596 solutions\n");
    EXPECT_TRUE(holds(run(starved + "compare --config tsptw.yaml").out, "optimal"));
    EXPECT_TRUE(holds(run(starved + "estimate --config nqueens.yaml").out, "solutions  2"));
    EXPECT_TRUE(holds(run(starved + "check --config nqueens.yaml").out, "check passed"));
}

TEST_F(ScarceResources, AFolderThatCannotBeWrittenIsRefusedBeforeTheSearch) {
    for (const std::string flag : {"--output", "--checkpoint", "--report"})
        EXPECT_TRUE(refused(run("bt-run --problem nqueens --set params.n=30 --goal count " + flag +
                                " /proc/sys/kernel/none"),
                            "/proc/sys/kernel/none"));
}

TEST_F(ScarceResources, ALocaleWithADecimalCommaChangesNothing) {
    write("comma",
          "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    const std::string in_locale = "export LOCPATH=$PWD LC_NUMERIC=xx_XX; ";
    run("localedef -c -i ./comma ./xx_XX");
    if (run(in_locale + "/usr/bin/printf %.1f 1").out != "1,0")
        GTEST_SKIP() << "no such locale can be made here";
    const std::string command = "bt-run --config knapsack.yaml --time-limit 1.5";
    EXPECT_EQ(run(in_locale + command).out, run(command).out);
}

TEST_F(ScarceResources, AnInputPastALimitIsRefusedInAGigabyte) {
    const auto with = [&](const std::string& source, const std::string& problem) {
        return run("ulimit -v 1000000; " + source +
                   " | bt-run --log-level warn --input - --problem " + problem);
    };
    EXPECT_TRUE(refused(with("tr '\\0' 1 < /dev/zero", "sudoku"), "longer than 16 MiB"));
    EXPECT_TRUE(refused(with("echo p edge 10000001 1", "clique"), "10000000"));
    EXPECT_TRUE(
        refused(with("seq 1000000000 | paste - -", "clique"), "more than 10,000,000 vertices"));
    EXPECT_TRUE(refused(with("echo 257", "tsptw"), "256"));
    EXPECT_TRUE(refused(with("echo 1000001 5", "knapsack"), "the most is 1,000,000"));
    EXPECT_TRUE(refused(with("(echo profit,weight; yes 1,1)", "knapsack --set params.capacity=1"),
                        "items"));
    EXPECT_TRUE(refused(with("seq -f 'i%.0f \\' 1e9", "exact-cover"), "more than 1,000,000 items"));
    EXPECT_TRUE(refused(with("yes a", "exact-cover"), "more than 5,000,000 options"));
    EXPECT_TRUE(refused(with("yes a b c d e f g h i j k l m n o p", "exact-cover"), "20,000,000"));
}

TEST_F(ScarceResources, AnEstimateNeverListsABillionChoices) {
    const std::string wide = " --problem extremes --goal count --set params.width=1e9 --threads 1";
    EXPECT_TRUE(refused(run("ulimit -v 1000000; bt-run estimate --time-limit 0.1" + wide),
                        "too many to sample"));
}

TEST_F(ScarceResources, AConfigWithInvisibleFaultsNamesThem) {
    EXPECT_TRUE(
        refused(run("printf 'problem: nqueens\\nparams:\\n\\tn: 4\\n' > c; bt-run --config c"),
                "indented with a tab"));
    EXPECT_TRUE(refused(
        run("printf 'problem: nqueens\\ngoal:\\302\\240all\\nseed: 1\\n' > c; bt-run --config c"),
        "no-break space"));
    EXPECT_EQ(run("bt-run --problem NQueens").status, 0);
}

}  // namespace
