// Several inputs, a folder, a sweep, and CSV.
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

class ManyRuns : public testing::Test, public support::Shell {
protected:
    // A count and a capacity, then profits and weights. By hand, the best packs are 7, 10 and 3.
    void SetUp() override {
        write("in/day1", "3 5\n3 2\n4 3\n5 4\n");
        write("in/day2", "2 4\n10 4\n6 1\n");
        write("in/day10", "1 1\n3 1\n");
        write("bad", "2 4\n10 four\n6 1\n");
    }

    Ran knapsack(const std::string& flags) const {
        return run("bt-run --problem knapsack " + flags);
    }

    // These fields of each line of a type, with a space after each.
    static std::string fields(const Ran& ran, const std::vector<std::string>& pointers,
                              const std::string& type = "result") {
        std::string text;
        for (int line = 0; line < std::ssize(ran.lines()); ++line) {
            if (ran.json("/type", line) != type) continue;
            for (const std::string& pointer : pointers) text += ran.json(pointer, line) + ' ';
        }
        return text;
    }

    static constexpr const char* optima = "in/day1 7 in/day2 10 in/day10 3 ";
};

TEST_F(ManyRuns, AListAFolderAndAConfigGiveTheSameResults) {
    write("in/.hidden", "junk");
    write("in/inner/day3", "junk");
    write("sub/list.yaml", "input:\n  - ../in/day1\n  - ../in/day2\n");
    for (const char* inputs : {"in", "in/", "in/day1 in/day2 in/day10", "bad --input in"}) {
        const Ran ran = knapsack(cat("--format json --input ", inputs));
        EXPECT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(fields(ran, {"/input", "/objective"}), optima);
        EXPECT_EQ(fields(ran, {"/instance"}), "1 1 1 ");
    }
    EXPECT_EQ(fields(knapsack("--config sub/list.yaml --format json"), {"/objective"}), "7 10 ");
    const Ran text = knapsack("--input in");
    for (const char* part : {"in/day1: instance 1: optimal, objective 7\n",
                             "in/day10: instance 1: optimal, objective 3\n"})
        EXPECT_TRUE(holds(text.out, part));
    EXPECT_TRUE(holds(text.err, "3 instances, 3 optimal"));
    EXPECT_TRUE(holds(text.err, "in/inner is a folder"));
    EXPECT_TRUE(holds(knapsack("--input bad --input in").err, "warning: --input is given again"));
    EXPECT_TRUE(refused(knapsack("--input in in/day2"), "'in/day2' is among the inputs twice"));
    EXPECT_TRUE(
        refused(run("mkdir none; bt-run --problem knapsack --input none"), "holds no input"));
}

TEST_F(ManyRuns, BareOutputNamesItsFileOnEachLine) {
    write("a", "123434122143432.\n.234341221434321\n");
    EXPECT_EQ(run("cat a | bt-run --problem sudoku --set params.style=line --input a -").out,
              "a: 1234341221434321\na: 1234341221434321\n"
              "standard input: 1234341221434321\nstandard input: 1234341221434321\n");
}

TEST_F(ManyRuns, ACommandAndItsFileMayStillFollowTheInput) {
    knapsack("--input in/day1 --format json --output one");
    for (const char* words :
         {"verify --input in/day1 one", "--input in/day1 verify one", "verify one --input in/day1"})
        EXPECT_TRUE(holds(knapsack(words).out, "1 of 1 solutions are valid")) << words;
    EXPECT_TRUE(holds(knapsack("--input in/day1 in/day2 compare").out, "2 of 2"));
    EXPECT_TRUE(refused(knapsack("--input in/day1 --threads 1 in/day2"), "unknown command"));
}

TEST_F(ManyRuns, ABadFileIsNamedAndCostsOnlyItself) {
    const std::string inputs = " --input bad in/day1 missing in/day2 in/day10";
    const Ran ran = knapsack("--format json" + inputs);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(fields(ran, {"/input", "/objective"}), optima);
    EXPECT_EQ(fields(ran, {"/input"}, "error"), "bad missing ");
    for (const char* command : {"", "compare", "check", "estimate"}) {
        const Ran each = knapsack(command + inputs);
        EXPECT_EQ(each.status, 2) << command;
        EXPECT_TRUE(holds(each.err, "error: bad:2: "));
        EXPECT_TRUE(holds(each.err, "error: missing: cannot read"));
        EXPECT_TRUE(holds(each.out, "in/day10"));
    }
    write("kept", "earlier results");
    for (const char* flags :
         {"--format json", "--format csv", "compare --format json", "compare"}) {
        EXPECT_EQ(knapsack(cat(flags, " --input bad missing --output kept")).status, 2);
        EXPECT_EQ(read("kept"), "earlier results") << flags;
    }
    const Ran full = knapsack("--input in --output /dev/full");
    EXPECT_EQ(full.status, 2);
    EXPECT_FALSE(holds(full.err, "in/day2"));
}

TEST_F(ManyRuns, ASweepRunsEachCombinationInTheOrderGiven) {
    write("run.yaml", "sweep:\n  strategy: [dfs, memoized]\n  params: {n: [5, 6]}\n");
    const std::string queens = "bt-run --problem nqueens --goal count ";
    for (const char* flags :
         {"--config run.yaml", "--sweep strategy=dfs,memoized --sweep params.n=5,6",
          "--set 'sweep={strategy: [dfs, memoized], params.n: [5, 6]}'"}) {
        const Ran ran = run(cat(queens, "--format json ", flags));
        EXPECT_EQ(fields(ran, {"/strategy", "/sweep/params.n", "/count"}),
                  "dfs 5 10 dfs 6 4 memoized 5 10 memoized 6 4 ");
        EXPECT_EQ(ran.json("/sweep"), R"({"params.n":6,"strategy":"memoized"})");
    }
    EXPECT_EQ(fields(run(queens + "--config run.yaml --set params.n=7 --format json"), {"/count"}),
              "40 40 ");
    EXPECT_EQ(run(queens + "--sweep params.n=7,8 | awk '{print $1, $4}'").out,
              "params.n count\n7 40\n8 92\n");
    write("items", "profit,weight\n3,2\n4,3\n5,4\n");
    EXPECT_EQ(
        fields(knapsack("--input - --sweep params.capacity=2,6,9 --format json < <(cat items)"),
               {"/objective"}),
        "3 8 12 ");
}

TEST_F(ManyRuns, ABadSweepIsRefusedBeforeAnyRun) {
    for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
             {"--sweep params.n=4,six", "--sweep params.n: 'params.n' is 'six'"},
             {"--sweep params.m=4", "unknown key 'params.m'"},
             {"--sweep params.n", "is not KEY=V,V"},
             {"--sweep params.n=4,,5", "is missing"},
             {"--sweep params.n=4,4", "twice"},
             {"--sweep output.file=a,b", "cannot be swept"},
             {"--sweep strategy=dfs,beam --goal count", "cannot count"},
             {"--sweep seed=$(seq -s, 200) --sweep params.n=$(seq -s, 200)", "at most 10000"},
             {"--set 'sweep={seed: []}'", "empty list"},
             {"--set 'sweep={seed: [[1]]}'", "must be one value"},
             {"compare --sweep strategy=dfs,beam", "under 'strategies'"},
             {"check --format csv", "only a run and compare print csv"}}) {
        const Ran ran = run("bt-run --problem nqueens " + flags);
        EXPECT_TRUE(refused(ran, message)) << flags;
        EXPECT_EQ(ran.out, "");
    }
}

TEST_F(ManyRuns, CsvHasOneHeadingAndNoFormula) {
    run("cp in/day1 '=1+1,\"x\"'; cp in/day2 @a");
    write("read.py", R"(import csv, sys
for row in csv.DictReader(sys.stdin, strict=True):
    print(row["input"], row["sweep.cutoff"], row["status"], row["objective"]))");
    EXPECT_EQ(knapsack("--input =* @a --sweep cutoff=-1,8 --format csv | python3 read.py").out,
              "'=1+1,\"x\" -1 optimal 7\n'=1+1,\"x\" 8 infeasible \n'@a -1 optimal 10\n'@a 8 "
              "optimal 10\n");
    const std::string resumed =
        "bt-run --problem nqueens --set params.n=10 --goal all --format csv --checkpoint c "
        "--output out";
    EXPECT_EQ(run(cat(resumed, " --node-limit 1000; ", resumed, "; cut -d, -f5,9 out")).out,
              "status,count\ncomplete,724\n");
}

TEST_F(ManyRuns, NothingIsWrittenOverAnInputOrAmongThem) {
    run("ln -s in/day2 link; ln in/day10 hard");
    const std::string before = run("cksum in/*").out;
    for (const char* writer : {"--output ", "--report ", "--set log.file="}) {
        for (const char* file : {"in/day2", "link", "hard"})
            EXPECT_TRUE(
                refused(knapsack(cat("--input in ", writer, file)), "another of this run's files"));
        EXPECT_TRUE(
            refused(knapsack(cat("--input in ", writer, "in/new")), "in the folder of inputs"));
    }
    EXPECT_TRUE(refused(knapsack("--input in >> in/day10"), "another of this run's files"));
    EXPECT_TRUE(refused(knapsack("--input in --checkpoint in"), "in the folder of checkpoints"));
    EXPECT_TRUE(refused(knapsack("--input in --checkpoint bad"), "this is a file"));
    EXPECT_TRUE(refused(knapsack("--input in --checkpoint c --goal all"), "under the goal all"));
    EXPECT_EQ(run("cksum in/*").out, before);
}

TEST_F(ManyRuns, StartsPairByInputAndInstance) {
    knapsack("--input in --format json --output first; cp -r in moved");
    // With no nodes to spend, a result can come only from its own start.
    const std::string flags = "--start first --node-limit 0 --strategy dfs --format json --input ";
    EXPECT_EQ(fields(knapsack(flags + "in/day10 in/day2 in/day1"), {"/objective"}), "3 10 7 ");
    EXPECT_EQ(fields(knapsack(flags + "moved"), {"/objective"}), "7 10 3 ");
    EXPECT_EQ(fields(knapsack(flags + "in/day2"), {"/objective"}), "10 ");
    const Ran stranger = run("cp in/day1 other; bt-run --problem knapsack " + flags + "other");
    EXPECT_EQ(stranger.json("/objective"), "null");
    EXPECT_TRUE(holds(stranger.err, "no solution whose `input` is 'other'"));
    knapsack("--input in/day1 --format json --output first");
    EXPECT_EQ(knapsack(flags + "other").json("/objective"), "7");
}

TEST_F(ManyRuns, VerifyHoldsEachResultAgainstItsOwnInput) {
    const std::string options = "--input in --sweep cutoff=1,4 ";
    knapsack(options + "--format json --output all");
    EXPECT_TRUE(holds(knapsack("verify all " + options).out, "5 of 5 solutions are valid"));
    EXPECT_TRUE(
        refused(knapsack("verify all --input in --log-level error"), "give verify the same sweep"));
    EXPECT_TRUE(holds(knapsack("verify all --input in/day1 --sweep cutoff=1,4").err,
                      "the same inputs as the run"));
    write("in/day2", "2 4\n11 4\n6 1\n");
    const Ran changed = knapsack("verify all " + options);
    EXPECT_EQ(changed.status, 1);
    EXPECT_TRUE(holds(changed.out, "all:3: the objective is stated as 10, but the path gives 11"));
    write("in/day2", read("bad"));
    const Ran broken = knapsack("verify all " + options);
    EXPECT_EQ(broken.status, 2);
    EXPECT_TRUE(
        holds(broken.out, "3 of 3 solutions are valid, and 2 of the lines could not be checked"));
}

TEST_F(ManyRuns, ACheckpointResumesEachRunAndOutlivesAMendedFile) {
    const std::string sweep =
        "bt-run --problem nqueens --goal count --sweep params.n=9,4,10 --strategy dfs --checkpoint "
        "c --output out";
    EXPECT_EQ(fields(run(sweep + " --format json --node-limit 100; cat out"), {"/status"}),
              "feasible complete feasible ");
    EXPECT_EQ(fields(run(sweep + " --format json; cat out"), {"/count"}), "352 2 724 ");
    EXPECT_EQ(run(sweep + " --node-limit 0; awk '{print $4}' out").out, "count\n352\n2\n724\n");

    const std::string flags = "--input bad in --checkpoint d --format json";
    EXPECT_EQ(knapsack(flags).status, 2);
    write("bad", "1 9\n8 9\n");
    const Ran mended = knapsack(flags);
    EXPECT_EQ(fields(mended, {"/objective"}), "8 7 10 3 ");
    EXPECT_TRUE(holds(mended.err, "resuming from d/day10"));
    write("in/day2", "1 9\n5 9\n");
    const Ran changed = knapsack(flags);
    EXPECT_EQ(fields(changed, {"/objective"}), "8 7 3 ");
    EXPECT_TRUE(holds(changed.err, "error: in/day2: d/day2"));
}

TEST_F(ManyRuns, ASignalEndsThemAllAndAResumeGoesOnFromThere) {
    const std::string command =
        "bt-run --problem nqueens --set params.n=20 --goal count --threads 1 --checkpoint c "
        "--format json --set checkpoint.every=5ms --sweep limits.nodes=5000,1e18,7 ";
    const Ran stopped =
        run(command +
            "& until ls c/*1e18*.ckpt >/dev/null 2>&1; do sleep 0.01; done; kill $!; wait $!");
    EXPECT_EQ(stopped.status, 143);
    EXPECT_EQ(fields(stopped, {"/stopped_by"}), "nodes signal ");
    EXPECT_TRUE(holds(stopped.err, "1 of the 3 runs did not begin"));
    const Ran resumed = run(command + "--time-limit 0.2");
    EXPECT_EQ(fields(resumed, {"/stopped_by"}), "nodes time nodes ");
    EXPECT_EQ(resumed.json("/stats/nodes", 0), "5000");
    EXPECT_EQ(run(command + "--time-limit 0.2").json("/stats/nodes", 0), "10000");
}

TEST_F(ManyRuns, CompareEndsWithHowEachStrategyDid) {
    const std::string flags = "compare --input in --strategies dfs,heuristic ";
    const Ran text = knapsack(flags + "| tr -s ' '");
    for (const char* part : {"in/day2 dfs optimal 10 10 ",
                             "\nstrategy finished best result wins time\n", "\ndfs 3 of 3 3 "})
        EXPECT_TRUE(holds(text.out, part));
    const Ran csv = knapsack(flags + "--format csv");
    EXPECT_EQ(csv.lines().size(), 7U);
    EXPECT_TRUE(holds(csv.err, "3 of 3"));
    const Ran json =
        run("bt-run compare --config tsptw.yaml --strategies heuristic,dfs --sweep seed=1,2 "
            "--format json");
    EXPECT_EQ(json.json("/winners"), R"(["dfs"])");
    EXPECT_EQ(json.json("/standings/0/wins") + json.json("/standings/1/finished"), "20");
}

}  // namespace
