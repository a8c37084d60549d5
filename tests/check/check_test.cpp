#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class Check : public testing::Test, public support::Shell {};

TEST_F(Check, FindsEachBrokenPromiseInASmallTreeAndDeepInALargeOne) {
    for (const auto& [fault, message] : std::vector<std::pair<std::string, std::string>>{
             {"caprice", "fault in bound: it is not deterministic"},
             {"threads", "disagree when several threads call them"},
             {"undo", "fault in undo:"},
             {"bound",
              "fault in bound: it promises that the rest adds at most 29, but there is a "
              "completion worth 30\n  at path ["},
             {"tail", "to beat, it drops choice 1"},
             {"key", "fault in key: two states have equal keys"},
             {"key-repeats", "fault in key:"},
             {"dominates", "fault in dominates:"},
             {"overflow", "so far overflows 64 bits"},
             {"kernel", "fault in kernel: dive/"},
         }) {
        for (const std::string items : {"12", "60"}) {
            const Ran ran = run(std::string("bt-run check --problem faulty --set params.fault=")
                                    .append(fault)
                                    .append(" --set params.items=")
                                    .append(items));
            EXPECT_EQ(ran.status, 1) << fault << ' ' << items;
            EXPECT_TRUE(holds(ran.out, message));
        }
    }
    const Ran weight = run("bt-run check --problem faulty --set params.fault=weight");
    EXPECT_EQ(weight.status, 1);
    EXPECT_TRUE(holds(weight.out, "fault in symmetry_weight: the weights add up to"));
}

TEST_F(Check, APassSaysWhatWasAndWasNotCovered) {
    const Ran small = run("bt-run check --problem faulty");
    EXPECT_EQ(small.status, 0);
    for (const char* part : {"the whole tree", "undo           held on",
                             "not in this model: symmetry", "check passed"})
        EXPECT_TRUE(holds(small.out, part));
    const Ran large =
        run("bt-run check --problem nqueens --set params.n=20 --goal count --time-limit 1s");
    EXPECT_EQ(large.status, 0);
    EXPECT_TRUE(holds(large.out, "symmetry       not covered"));
}

TEST_F(Check, IsInconclusiveIfNoStateWasEverComplete) {
    const std::string command = "bt-run check --problem faulty --set params.fault=never-complete";
    for (const auto& [flags, doubt] :
         {std::pair{"", "either there is no solution"},
          {" --set params.items=200 --time-limit 0.3", "solutions may be rare or absent"}}) {
        const Ran ran = run(command + flags);
        EXPECT_EQ(ran.status, 5);
        EXPECT_TRUE(holds(ran.out, "check inconclusive: "));
        EXPECT_TRUE(holds(ran.out, "`complete` was never true"));
        EXPECT_TRUE(holds(ran.out, doubt));
        EXPECT_FALSE(holds(ran.out, "check passed"));
    }
    const Ran json = run(command + " --format json");
    EXPECT_EQ(json.json("/conclusive") + ' ' + json.json("/models/0/complete_states"), "false 0");
    EXPECT_EQ(run("bt-run check --problem faulty --format json").json("/conclusive"), "true");
}

TEST_F(Check, AnInstanceWithNoSolutionIsNoFault) {
    const Ran ran = run("bt-run check --problem nqueens --set params.n=3 --format json");
    EXPECT_EQ(ran.status, 5);
    EXPECT_EQ(run("bt-run check --problem nqueens --sweep params.n=3,4").status, 5);
    EXPECT_EQ(run("bt-run check --problem faulty --sweep params.fault=never-complete,bound").status,
              1);
    EXPECT_EQ(ran.json("/faults") + ' ' + ran.json("/conclusive"), "[] false");
}

TEST_F(Check, ThePathOfAnExceptionEndsWithTheChoiceThatThrew) {
    for (const std::string member : {"promising", "value", "apply", "bound"}) {
        for (const char* items : {"6", "12"}) {
            EXPECT_TRUE(refused(run(support::cat("bt-run check --log-level error --problem faulty ",
                                                 "--set params.fault=", member,
                                                 "-throws --set params.items=", items)),
                                "at path [0, 0, 1]", 3))
                << member;
        }
    }
}

TEST_F(Check, PassesTheShippedPlugins) {
    for (const std::string name : {"clique", "knapsack", "nqueens", "tsptw", "yahtzee"}) {
        const Ran ran = run("bt-run check --format json --time-limit 2s --config " + name);
        EXPECT_EQ(ran.json("/faults"), "[]") << name;
        EXPECT_EQ(ran.status, 0);
    }
    EXPECT_TRUE(holds(run("bt-run check --problem nqueens").out, "symmetry       held on 1 total"));
    EXPECT_EQ(
        run("bt-run check --config tsptw --set params.objective=makespan --time-limit 2s").status,
        0);
}

// The symmetric shape is left out: its weights are arbitrary, and check rightly says so.
TEST_F(Check, PassesTheGeneratedPlugins) {
    const Ran ran = run(R"(
        for seed in $(seq 0 11); do
          for case in plain:bare plain:keyed max:unbounded max:one-group max:in-place min:dominating min:in-place; do
            bt-run check --problem generated_${case%:*} --set params.shape=${case#*:} --set params.seed=$seed --time-limit 300ms > out || (($? == 5)) || { cat out; exit 1; }
          done
        done)");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

TEST_F(Check, LeavesTheConfigsOutputFileAlone) {
    write("run.yaml", "problem: nqueens\noutput: {file: result.json, format: json}\n");
    EXPECT_EQ(run("bt-run --config run.yaml && cp result.json copy && bt-run check --config "
                  "run.yaml && bt-run verify result.json --config run.yaml && cmp copy result.json")
                  .status,
              0);
}

class Verify : public Check {};

TEST_F(Verify, ConfirmsTrueSolutionsAndSaysWhatItDoesNotCheck) {
    const Ran ran =
        run("bt-run --problem nqueens --goal all --format json > all.json; bt-run verify all.json "
            "--problem nqueens");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.out,
              "92 of 92 solutions are valid; verify checks solutions, not optimality or counts\n");
    EXPECT_EQ(
        run("bt-run --config knapsack --format json | bt-run verify - --config knapsack").status,
        0);
}

TEST_F(Verify, ReadsResultsAsAShellOnWindowsSavesThem) {
    run("bt-run --problem nqueens --goal all --format json | sed 's/$/\\r/' > all.json");
    for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
        EXPECT_TRUE(holds(run("(printf '\\357\\273\\277'; cat all.json) | iconv -f UTF-8 -t " +
                              encoding + " | bt-run verify - --problem nqueens")
                              .out,
                          "92 of 92"));
    }
}

TEST_F(Verify, GivesUpOnAMemberThatNeverReturns) {
    run("bt-run --problem extremes --format json > r.json");
    EXPECT_TRUE(refused(run("bt-run verify r.json --problem extremes --set params.fault=hang "
                            "--time-limit 10ms"),
                        "did not return", 3));
}

TEST_F(Verify, FindsEachKindOfFalseSolution) {
    const auto verify = [&](const std::string& path, const std::string& objective,
                            const std::string& sum) {
        write("r.json", R"({"type": "later"})"
                        "\n"
                        R"({"type": "result", "instance": 1, "objective": )" +
                            objective + R"(, "solution": {"path": )" + path +
                            R"(, "data": {"sum": )" + sum + "}}}\n");
        return run(
            "bt-run verify r.json --problem extremes --set 'params={width: 3, refused: 1, worth: "
            "3002399751580331}'");
    };
    const std::string right = "9007199254740993";
    EXPECT_EQ(verify("[1, 2, 1]", right, "4").status, 0);
    for (const auto& [ran, message] : std::vector<std::pair<Ran, std::string>>{
             {verify("[1, 3, 1]", right, "4"),
              "r.json:2: the last choice is not offered; at path [1, 3]"},
             {verify("[1, 0, 1]", right, "4"), "the last choice is not promising"},
             {verify("[1, 2]", right, "4"), "the state is not complete"},
             {verify("[1, 2, 1, 1]", right, "4"), "past a complete state"},
             {verify("[1, 2, 1]", "9007199254740992.0", "4"),
              "the objective is stated as 9007199254740992.0, but the path gives " + right},
             {verify("[1, 2, 1]", right, "5"), "solution.data is not what the path gives"},
         }) {
        EXPECT_EQ(ran.status, 1);
        EXPECT_TRUE(holds(ran.out, message));
    }
    EXPECT_TRUE(
        refused(verify("[1, -2]", right, "4"), "r.json:2: a position must be a whole number"));
    EXPECT_TRUE(refused(verify("[1", right, "4"), "r.json:2: this line is not JSON"));
    EXPECT_TRUE(refused(run("bt-run verify none.json --problem extremes"),
                        "none.json: cannot read the results"));
}

}  // namespace
