// fzn-bt's flags and output.
#include <csignal>

#include "flatzinc/solutions.hpp"

namespace flatzinc_test {
namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

class FlatZincProtocol : public testing::Test, public MiniZincShell {
protected:
    static constexpr const char* three =
        "var 1..3: x :: output_var;\nvar 1..2: unseen;\n"
        "solve :: int_search([x], input_order, indomain_min, complete) ";
    static std::string shown(int x) { return cat("x = ", std::to_string(x), ";\n----------\n"); }

    // Its solutions come at once, but no search proves that 80 such numbers have no better subset.
    static std::string endless() {
        std::string model, weights, variables;
        std::uint64_t total = 0;
        for (std::uint64_t index = 0, state = 1; index < 80; ++index) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            total += state >> 14;
            model += cat("var 0..1: v", std::to_string(index), ";\n");
            weights += std::to_string(state >> 14) + ',';
            variables += cat("v", std::to_string(index), ",");
        }
        return cat(model, "var 0..", std::to_string(total / 2), ": x :: output_var;\n",
                   "constraint int_lin_eq([", weights, "-1], [", variables, "x], 0);\n",
                   "solve maximize x;\n");
    }
};

TEST_F(FlatZincProtocol, TheFlagsSayWhichSolutionsArePrinted) {
    const std::string each = shown(1) + shown(2) + shown(3), end = "==========\n";
    for (const auto& [goal, flags, output] : std::vector<std::array<std::string, 3>>{
             {"satisfy;", "", shown(1)},
             {"satisfy;", "-i", shown(1)},
             {"satisfy;", "-a", each + end},
             {"satisfy;", "--all-solutions -r -7 -t 0", each + end},
             {"satisfy;", "-n 0", each + end},
             {"satisfy;", "-n 2", shown(1) + shown(2)},
             {"satisfy;", "-n 4", each + end},
             {"maximize x;", "", shown(3) + end},
             {"maximize x;", "-f -p 2 -r 18446744073709551615", shown(3) + end},
             {"maximize x;", "-a --strategy dfs", each + end},
             {"maximize x;", "-i --strategy dfs", each + end},
             {"minimize x;", "-a", shown(1) + end},
         }) {
        const Ran ran = solve(three + goal, flags);
        EXPECT_EQ(ran.out + ran.err, output) << goal << flags;
        EXPECT_EQ(ran.status, 0);
    }
    EXPECT_EQ(solve("var 1..2: x; solve satisfy;", "-a").out, "----------\n" + end);
}

TEST_F(FlatZincProtocol, AFailureAtTheRootNamesTheConstraint) {
    for (const char* flags : {"", "-a"}) {
        const Ran ran = solve(
            "var 1..3: x;\nconstraint int_le(4, x) :: mzn_constraint_name(\"big\");\nsolve "
            "satisfy;",
            flags);
        EXPECT_TRUE(ran.out.starts_with("% ") && holds(ran.lines().at(0), "big") &&
                    holds(ran.lines().at(0), "2"))
            << ran.out;
        EXPECT_EQ(ran.lines().at(1), "=====UNSATISFIABLE=====");
    }
}

TEST_F(FlatZincProtocol, ExplainNamesTheConstraintsThatConflict) {
    const Ran ran = solve(
        "var 1..2: x; var 1..2: y; var 1..2: z; var 1..5: w;\n"
        "constraint int_ne(x, y) :: \"first\";\nconstraint int_ne(w, y) :: \"harmless\";\n"
        "constraint int_ne(y, z) :: \"second\";\nconstraint int_ne(x, z) :: \"third\";\n"
        "solve satisfy;",
        "--explain");
    for (const char* part : {"first", "second", "third", "UNSATISFIABLE"})
        EXPECT_TRUE(holds(ran.out, part));
    EXPECT_FALSE(holds(ran.out, "harmless"));
}

TEST_F(FlatZincProtocol, AnUnboundedObjectiveIsNeverCalledOptimal) {
    const Ran ran = solve(
        "var int: big :: output_var;\n"
        "solve :: int_search([big], input_order, indomain_max, complete) maximize big;");
    EXPECT_EQ(printed_solutions(ran.out).size(), 1U);
    EXPECT_TRUE(ran.lines().back().starts_with("% ") && holds(ran.lines().back(), "big"))
        << ran.out;
}

TEST_F(FlatZincProtocol, StatisticsAndTheLogAreGivenWhenAskedFor) {
    const Ran ran = solve(cat(three, "maximize x;"), "-s -v --report r.html");
    for (const char* part :
         {"==========\n%%%mzn-stat: ", "stat: objective=3\n", "stat: objectiveBound=3\n",
          "stat: nodes=", "stat: failures=", "stat: solveTime="})
        EXPECT_TRUE(holds(ran.out, part));
    EXPECT_EQ(ran.lines().back(), "%%%mzn-stat-end");
    EXPECT_TRUE(holds(ran.err, "threads 1"));
    EXPECT_TRUE(holds(read("r.html"), "x = 3;"));
}

TEST_F(FlatZincProtocol, TheBestSurvivesATimeLimit) {
    const Ran ran = solve(endless(), "-t 200");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.lines().size(), 2U) << ran.out;
    EXPECT_EQ(printed_solutions(ran.out).size(), 1U);
}

TEST_F(FlatZincProtocol, TheTimeLimitCoversReading) {
    const Ran ran = run("(echo 'var bool: b;'; yes 'constraint bool_le(b, b);') | fzn-bt -t 100 -");
    EXPECT_EQ(ran.out, "=====UNKNOWN=====\n");
    EXPECT_EQ(ran.status, 0);
}

TEST_F(FlatZincProtocol, AnImprovementIsPrintedAsItComesAndTheBestSurvivesASignal) {
    write("m.fzn", endless());
    for (const int signal : {SIGINT, SIGTERM}) {
        for (const auto& [flag, sign] : {std::pair{"-i", "-- ----- out"}, {"-v", "better log"}}) {
            const Ran ran =
                run(cat("rm -f out log; env --default-signal fzn-bt ", flag,
                        " m.fzn > out 2> log &\nuntil grep -qs ", sign,
                        "; do sleep 0.01; done\nkill -", std::to_string(signal), " $!; wait $!"));
            EXPECT_EQ(ran.status, 128 + signal);
            EXPECT_TRUE(read("out").ends_with(";\n----------\n")) << read("out");
        }
    }
}

TEST_F(FlatZincProtocol, ACheckpointResumesOnlyTheSameGoal) {
    write("m.fzn", cat(three, "satisfy;"));
    EXPECT_EQ(run("fzn-bt -n 1 --checkpoint c m.fzn").out, shown(1));
    EXPECT_TRUE(refused(run("fzn-bt --checkpoint c m.fzn"), "the goal"));
    EXPECT_EQ(run("fzn-bt -a --checkpoint c m.fzn").out, shown(2) + shown(3) + "==========\n");
    write("m.fzn", cat(three, "maximize x;"));
    EXPECT_EQ(run("fzn-bt --checkpoint d m.fzn > first; fzn-bt -i --checkpoint d m.fzn").out,
              shown(3) + "==========\n");
}

TEST_F(FlatZincProtocol, ABadFlagIsOneLine) {
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"-x", "'-x'"},
             {"-t soon", "-t: 'soon' is not a whole number"},
             {"-n -1", "-n: '-1'"},
             {"-p 0", "-p: "},
             {"-r 1.5", "-r: "},
             {"--strategy dsf", "did you mean 'dfs'?"},
             {"--strategy beam -a", "cannot list all solutions"},
             {"--checkpoint --explain", "its value is missing"},
             {"other.fzn", "unexpected word"},
         })
        EXPECT_TRUE(refused(solve(cat(three, "satisfy;"), flags), cause));
    EXPECT_TRUE(refused(run("fzn-bt"), "no FlatZinc file"));
    EXPECT_TRUE(refused(run("fzn-bt missing.fzn"), "missing.fzn"));
    EXPECT_TRUE(holds(run("fzn-bt --help").out, "--free-search"));
}

}  // namespace
}  // namespace flatzinc_test
