// A total in place of a sum, a sense for each instance, models by name, and stopping a slow call.
#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class Members : public testing::Test, public support::Shell {
protected:
    const std::string job_shop = " --problem $BUILD/tests/plugins/plain_jobshop.so --input ";
};

// Two machines in one order are a flow shop, where Johnson's rule gives the optimum: the jobs go
// 3, 1, 4, 5, 2, and the last ends at 24.
TEST_F(Members, AJobShopWithAnObjectiveAndNoLaterClockAsDominancePassesCheck) {
    write("shop", "5 2\n0 3 1 6\n0 5 1 2\n0 1 1 2\n0 6 1 6\n0 7 1 5\n");
    const Ran ran = run("bt-run check" + job_shop + "shop && bt-run compare" + job_shop +
                        "shop && bt-run" + job_shop + "shop --format json | bt-run verify -" +
                        job_shop + "shop && bt-run" + job_shop + "shop");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    for (const char* part : {"check passed", "dominates      held on", "optimal, objective 24"})
        EXPECT_TRUE(holds(ran.out, part));
}

TEST_F(Members, ThatJobShopProvesFt06AndLa01) {
    const auto folder = support::data_folder("jobshop");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        if (row[0] != "ft06" && row[0] != "la01") continue;
        const std::string options = job_shop + (*folder / row[0]).string();
        EXPECT_TRUE(
            holds(run("bt-run --time-limit 60" + options).out, "optimal, objective " + row[1]));
        EXPECT_TRUE(holds(run("bt-run check --time-limit 1" + options).out, "check passed"));
    }
}

TEST_F(Members, BesideValueOrWithoutSenseObjectiveIsAnOrdinaryName) {
    const std::string queens = support::code_blocks("README.md", "cpp").at(0);
    const auto output_with = [&](const std::string& members) {
        write("model.cpp", std::string(queens).insert(queens.find("private:"), members));
        return run("g++ -std=c++20 -shared -fPIC -I$SOURCE/core/sdk/include model.cpp -o model.so "
                   "&& "
                   "bt-run --problem ./model.so | tail -1")
            .out;
    };
    const std::string objective = "std::int64_t objective(const State&) const { return 77; }";
    EXPECT_EQ(output_with(objective), "feasible\n");
    EXPECT_EQ(output_with(objective + "static constexpr auto sense = bt::Sense::minimize;"
                                      "int value(const State&, Choice) const { return 1; }"),
              "optimal, objective 8\n");
}

TEST_F(Members, EachInstanceHasItsOwnSenseAndDefaultGoal) {
    const std::string command =
        " --problem generated_total --set params.seed=3 --set params.shape=";
    const auto goal_and_status = [&](const std::string& shape) {
        const Ran ran = run("bt-run --format json" + command + shape);
        return ran.json("/goal") + ' ' + ran.json("/status");
    };
    EXPECT_EQ(goal_and_status("keyed"), "first feasible");
    EXPECT_EQ(goal_and_status("total-min"), "best optimal");
    for (const char* shape : {"keyed", "total-min", "total-max"}) {
        for (const char* use :
             {"bt-run check", "bt-run compare", "bt-run estimate", "bt-run --report r.html"})
            EXPECT_EQ(run(use + command + shape).status, 0) << use << shape;
    }
    EXPECT_TRUE(refused(run("bt-run --goal best" + command + "keyed"), "has no objective"));
    EXPECT_TRUE(holds(run("bt-run describe generated_total").out, "none, maximize or minimize"));
}

// The plugin would choose the model `bands`, in which these paths mean something else.
TEST_F(Members, ACheckpointAndAResultAskForTheirModelByName) {
    write("nine", support::read_file(support::source_folder() / "tests/checkpoints/v1/nine.txt"));
    const std::string sudoku = " --problem sudoku --input nine ";
    const std::string count = "bt-run --goal count --format json --checkpoint c" + sudoku;
    EXPECT_EQ(run(count + "--set model=candidates --node-limit 200").json("/stopped_by"), "nodes");
    const Ran resumed = run(count);
    EXPECT_EQ(resumed.json("/model") + ' ' + resumed.json("/count"), "candidates 1728");
    EXPECT_TRUE(holds(
        run("bt-run --format json --set model=candidates" + sudoku + "| bt-run verify -" + sudoku)
            .out,
        "1 of 1"));
    EXPECT_TRUE(refused(run("bt-run --set model=band" + sudoku), "did you mean 'bands'?"));
    EXPECT_TRUE(refused(run("bt-run --problem nqueens --set params.n=40 --set model=by-rows"),
                        "cannot use model 'by-rows'"));
}

TEST_F(Members, ASlowCallCanAskWhetherToStopAndNothingIsLost) {
    write("one", "x\n");
    for (const std::string slow_in : {"reader", "constructor", "member"}) {
        const std::string count =
            " bt-run --problem slow --input one --goal count --format json --checkpoint " + slow_in;
        const Ran stopped = run(support::cat("SLOW_IN=", slow_in, count, " --time-limit 0.2"));
        EXPECT_EQ(stopped.status, 0) << stopped.err;
        EXPECT_EQ(stopped.json("/stopped_by"), "time");
        if (slow_in == "member") {
            EXPECT_EQ(stopped.json("/status"), "feasible");
            EXPECT_TRUE(std::filesystem::exists(path() / slow_in));
        } else {
            EXPECT_EQ(stopped.json("/stopped_in"), slow_in == "reader" ? "reading" : "set-up");
        }
        EXPECT_EQ(run(count).json("/count"), "4096") << slow_in;
    }
}

TEST_F(Members, AnInputFromExcelIsNamedUntilItsEncodingIsGiven) {
    write("items.csv", "name,value,weight\ncaf\xe9,3,1\n");
    const std::string command =
        "bt-run --problem knapsack --input items.csv --set params.capacity=1 --format json";
    EXPECT_TRUE(holds(run(command).err, "warning: items.csv:2: this line is not UTF-8"));
    const Ran ran = run(command + " --set encoding=windows-1252 --log-level warn");
    EXPECT_EQ(ran.json("/solution/data/names/0") + ran.err, "café");
    EXPECT_TRUE(refused(run(command + " --set encoding=klingon"), "iconv --list"));
}

TEST_F(Members, APluginBuiltAgainstTheOldestSupportedSdkStillRuns) {
    if (run("git -C $SOURCE archive 2808847 core/sdk/include plugins/knapsack | tar x").status != 0)
        GTEST_SKIP() << "the history is not here";
    const Ran ran = run(R"(set -e
        printf '#include "%s"\n' plugins/knapsack/*.cpp > all.cpp
        g++ -std=c++20 -shared -fPIC -fvisibility=hidden -Icore/sdk/include all.cpp -o old.so
        bt-run compare --config knapsack.yaml --problem ./old.so --strategies auto,dfs,beam
        printf 'name,value,weight\ncaf\351,3,1\n' |
            bt-run --config knapsack.yaml --problem ./old.so --input - --set encoding=latin1)");
    EXPECT_EQ(ran.status, 0) << ran.err;
    for (const char* part : {"optimal    545", "café"}) EXPECT_TRUE(holds(ran.out, part));
}

}  // namespace
