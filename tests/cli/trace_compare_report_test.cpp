// --trace and compare. The report's page is tested in a browser, in tests/report.
#include "support/test.hpp"

namespace {

using support::holds;
using support::refused;

class TraceCompareReport : public testing::Test, public support::Shell {};

TEST_F(TraceCompareReport, FourQueensReadLikeTheTextbookWalk) {
    const support::Ran ran = run("bt-run --config nqueens.yaml --trace --log-level off");
    const std::string walk = R"(try (1,1)
  (2,2) refused
  try (2,3)
    (3,2) refused
    (3,4) refused
  dead end; back up from (2,3)
  try (2,4)
    try (3,2)
      (4,3) refused
    dead end; back up from (3,2)
    (3,3) refused
  back up from (2,4)
back up from (1,1)
try (1,2)
  (2,1) refused
  (2,3) refused
  try (2,4)
    try (3,1)
      (4,3) solution
)";
    EXPECT_EQ(ran.err.substr(0, walk.size()), walk);
    EXPECT_EQ(ran.out, run("bt-run --config nqueens.yaml --threads 1").out);
}

TEST_F(TraceCompareReport, ATraceNamesCutsAndTheMemoAndSaysWhenItStops) {
    const std::string log = run("bt-run --config tsptw.yaml --strategy memoized --trace").err;
    for (const char* part :
         {" cut by bound: at best ", " found in the memo", " solution, objective "})
        EXPECT_TRUE(holds(log, part));
    for (const std::string goal : {"all", "count"}) {
        const support::Ran ran =
            run("bt-run --problem nqueens --set params.n=10 --trace --set trace.steps=50 "
                "--log-level off --format json --goal " +
                goal);
        EXPECT_EQ(support::split(ran.err, '\n').size(), 51U);
        EXPECT_TRUE(holds(ran.err, "the trace stops after 50 steps"));
        EXPECT_EQ(ran.json("/count"), "724");
    }
    EXPECT_TRUE(refused(run("bt-run --config tsptw.yaml --strategy beam --trace"),
                        "cannot be traced; use auto, dfs, memoized, improve or learning"));
}

TEST_F(TraceCompareReport, EveryExactStrategyScoresTheShippedGameAlike) {
    const support::Ran ran = run("bt-run compare --config yahtzee.yaml | tr -s ' '");
    for (const std::string name :
         {"auto", "dfs", "memoized", "beam", "best-first", "restarts", "discrepancy"})
        EXPECT_TRUE(holds(ran.out, '\n' + name + " optimal 327 327 "));
    EXPECT_TRUE(
        holds(ran.out, "strategy status value bound time to best total time nodes memory\n"));
    EXPECT_TRUE(
        holds(ran.out, "each strategy has 10 s for each instance, as no --time-limit is given"));
}

TEST_F(TraceCompareReport, CompareExposesAFalseBound) {
    EXPECT_EQ(run("bt-run compare --problem faulty").status, 0);
    const support::Ran ran =
        run("bt-run compare --problem faulty --set params.fault=low-bound --format json");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.json("/agreed"), "false");
    EXPECT_TRUE(holds(ran.err, "proves that nothing is better than"));
    EXPECT_TRUE(holds(ran.err, "bt-run check"));
    EXPECT_TRUE(
        holds(run("bt-run compare --problem faulty --set params.fault=key --goal count").err,
              "proves a count of"));
}

TEST_F(TraceCompareReport, AListOfStrategiesMayCarryOptions) {
    write("run.yaml",
          "problem: nqueens\nstrategies:\n  - dfs\n  - {name: beam, width: 2}\n  - name: beam\n");
    const support::Ran ran = run("bt-run compare --config run.yaml --format json");
    EXPECT_EQ(ran.json("/strategy", 0) + ran.json("/options", 1) + ran.json("/options", 2),
              R"(dfs{"width":"2"}{})");
    EXPECT_EQ(
        run("bt-run compare --config run.yaml --strategies memoized --format json").lines().size(),
        2U);
    EXPECT_EQ(run("bt-run --config run.yaml").status, 0);
    EXPECT_TRUE(refused(run("bt-run compare --config run.yaml --goal count"),
                        "run.yaml:4:12: strategy 'beam' cannot count"));
    EXPECT_TRUE(refused(run("sed -i s/width/wide/ run.yaml; bt-run compare --config run.yaml"),
                        "run.yaml:4:18: unknown key"));
    EXPECT_TRUE(
        refused(run("bt-run compare --problem nqueens --strategies dsf"), "did you mean 'dfs'?"));
    EXPECT_TRUE(
        refused(run("bt-run --problem nqueens --strategies dfs"), "it is for bt-run compare"));
}

TEST_F(TraceCompareReport, APipedBatchIsComparedInstanceByInstance) {
    EXPECT_EQ(
        run("printf '%016d\\n' 0 1 | bt-run compare --problem sudoku --input - --goal count "
            "--strategies dfs,auto --format csv | cut -d, -f3,4,9")
            .out,
        "instance,strategy,count\n1,\"dfs\",288\n1,\"auto\",288\n2,\"dfs\",72\n2,\"auto\",72\n");
}

TEST_F(TraceCompareReport, UsersTextStaysTextInCsvAndJson) {
    write("=1+1,\"x\"\n\xff", "</script>\x01\xff\"b c\nc\n");
    const std::string command =
        "bt-run compare --problem exact-cover --strategies dfs --input =* --format ";
    EXPECT_TRUE(run(command + "csv")
                    .lines()
                    .at(1)
                    .starts_with("\"exact-cover\",\"'=1+1,\"\"x\"\" \xef\xbf\xbd\",1,"));
    EXPECT_EQ(run(command + "json").json("/reason", 0),
              "item '</script>?\xef\xbf\xbd\"b' is in no option");
}

TEST_F(TraceCompareReport, AReportThatCannotBeWrittenIsRefusedBeforeTheSearch) {
    EXPECT_TRUE(refused(run("bt-run --problem nqueens --report no/such.html"), "cannot write"));
    EXPECT_TRUE(refused(run("bt-run --problem nqueens --report out --output out"),
                        "another of this run's files"));
}

}  // namespace
