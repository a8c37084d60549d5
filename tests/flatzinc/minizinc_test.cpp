// bt as MiniZinc's solver.
#include "flatzinc/solutions.hpp"

namespace flatzinc_test {
namespace {

using support::cat;
using support::holds;
using support::Ran;

class MiniZinc : public testing::Test, public MiniZincShell {
protected:
    void SetUp() override {
        if (!has("minizinc") || !has("fzn-gecode"))
            GTEST_SKIP() << "MiniZinc or Gecode is missing; scripts/setup test installs them";
    }

    Ran minizinc(const std::string& arguments) const {
        return run(cat(with_solver, "minizinc ", arguments));
    }
};

// The other side is Gecode on the standard decomposition.
TEST_F(MiniZinc, EachGlobalIsKeptWholeAndMeansWhatItsDecompositionDoes) {
    const std::string variables =
        "array[-1..2] of var -1..3: x; array[0..3] of var {-1,0,1,2}: y; var bool: r;\n"
        "array[1..3] of var bool: b;\n";
    for (const auto& [global, constraint, kept] : std::vector<std::array<std::string, 3>>{
             {"all_different", "all_different(x) /\\ (r <-> all_different([x[0], x[1] + 1]))",
              "fzn_all_different_int"},
             {"table",
              "table([x[0], x[2]], [|1,2|-1,3|1,0|]) /\\ table(b, "
              "[|true,false,true|false,false,true|])",
              "bt_table_bool"},
             {"regular", "regular(x, 2, 3, [|1,2,0|2,1,1|], 1, {2})", "bt_regular"},
             {"regular", "regular(x, 2, -1..0, array2d(1..2, -1..0, [1,2,2,0]), 1, {2})",
              "bt_regular"},
             {"regular", "fzn_regular(x, 2, 2..3, array2d(1..2, 2..3, [1,2,2,0]), 1, {2})",
              "bt_regular"},
             {"cumulative", "cumulative([x[0], x[1], 1], [2, 2 * r, 1], [1, 2, 1], x[2])",
              "fzn_cumulative"},
             {"disjunctive", "disjunctive([x[0], x[1], 0], [x[2], 1, 2])", "fzn_disjunctive("},
             {"disjunctive_strict", "disjunctive_strict([x[0], x[1], 0], [x[2], 1, 2])",
              "fzn_disjunctive_strict"},
             {"diffn", "diffn([x[0], 0], [x[1], 1], [x[2], 2], [2 * r, 2])", "fzn_diffn"},
             {"circuit", "circuit(x)", "bt_circuit"},
             {"subcircuit", "subcircuit(x)", "bt_subcircuit"},
             {"inverse", "inverse(x, y)", "bt_inverse"},
             {"lex_less",
              "lex_less([x[0], x[1]], [x[2], 1, 0]) /\\ lex_less([b[1], b[2]], [b[3], true])",
              "fzn_lex_less_bool"},
             {"lex_lesseq",
              "lex_lesseq([x[0], x[1], 0], [x[2], 1]) /\\ lex_lesseq([b[1], b[2]], [b[3], false])",
              "fzn_lex_lesseq_int"},
             {"global_cardinality", "global_cardinality([x[0], x[1], 2], [2, -1], [x[2], r + 0])",
              "fzn_global_cardinality"},
             {"bin_packing_load", "bin_packing_load(y, [x[0], x[1], x[2]], [1, 2, 1])",
              "bt_bin_packing_load"},
             {"alldifferent_except_0", "alldifferent_except_0([x[0], x[1], x[2], 0, 2])",
              "bt_all_different_but"},
             {"alldifferent_except", "alldifferent_except([x[0], x[1], x[2], x[2]], {-1, 1})",
              "bt_all_different_but"},
             {"all_different", "all_different([s, t, x[0]]) /\\ x[1] = x[2]",
              "bt_all_different_but"},
             {"global_cardinality",
              "global_cardinality([x[0], x[1], x[2]], [2, 0, 2], [1, -1, 0], [5, 1, 2])",
              "fzn_global_cardinality_low_up"},
             {"global_cardinality_closed",
              "global_cardinality_closed([x[0], x[1], x[2]], [2, 0], [1, 0], [2, 2])",
              "fzn_global_cardinality_low_up"},
             {"bin_packing", "bin_packing(3, [x[0], x[1], x[2]], [1, 2, 2])",
              "bt_bin_packing_capa"},
             {"bin_packing_capa",
              "bin_packing_capa(array1d(0..2, [3, 0, 4]), [x[0], x[1], x[2]], [1, 2, 2])",
              "bt_bin_packing_capa"},
             {"cumulative_opt",
              "cumulative([s, t, 1], [2, abs(x[0]), 1], [1, 2, 1], x[2]) /\\ x[1] = 0",
              "bt_tasks_cumulative"},
             {"disjunctive_opt", "disjunctive([s, t, 0], [x[2], 1, 2]) /\\ x[0] = x[1]",
              "bt_tasks_disjunctive"},
             {"disjunctive_strict_opt",
              "disjunctive_strict([s, t, 0], [x[2], 1, 2]) /\\ x[0] = x[1]",
              "bt_tasks_disjunctive"},
             {"alternative", "alternative(s, x[0], [t, if r then x[1] else <> endif], [x[2], 2])",
              "bt_tasks_alternative"},
             {"diffn_nonstrict", "diffn_nonstrict([x[0], 0], [x[1], 1], [x[2], 2], [2 * r, 2])",
              "bt_tasks_no_overlap"},
             {"diffn_k", "diffn_k([|x[0], x[1]|0, 1|], [|x[2], 2 * r|2, 2|])", "fzn_diffn("},
             {"diffn_nonstrict_k", "diffn_nonstrict_k([|x[0], x[1]|0, 1|], [|x[2], 2 * r|2, 2|])",
              "bt_tasks_no_overlap"},
             {"diffn_nonstrict_k",
              "diffn_nonstrict_k([|x[0], 0, x[1]|0, 0, 1|], [|x[2], 1, 2 * r|2, 1, 2|])", "_reif("},
             {"count", "x[0] < x[1] \\/ (pow(x[2], 3) = -1 /\\ max([x[0], x[1], x[2]]) in {0, 2})",
              "_reif("},
         }) {
        // A variable that the constraint does not use would only multiply the solutions.
        std::string fixed;
        if (!holds(constraint, "y,") && !holds(constraint, "y)"))
            fixed += "constraint y = array1d(0..3, [0,0,0,0]);";
        if (!holds(constraint, "b[") && !holds(constraint, "(b,")) fixed += "constraint forall(b);";
        if (holds(constraint, "s, ")) fixed += "var opt 0..2: s; var opt 1..3: t;";
        if (holds(constraint, "x[")) fixed += "constraint x[-1] = 3;";
        write("m.mzn", cat("include \"", global, ".mzn\";\n", variables, fixed, "constraint ",
                           constraint, ";\n"));
        const Ran ours = minizinc("--solver bt -a --fzn m.fzn m.mzn");
        const Ran theirs = minizinc("--solver gecode -G std -a m.mzn");
        EXPECT_TRUE(holds(read("m.fzn"), kept));
        EXPECT_TRUE(ours.out.ends_with("==========\n")) << constraint << ours.err;
        EXPECT_EQ(sorted(printed_solutions(ours.out)), sorted(printed_solutions(theirs.out)))
            << constraint << theirs.err;
    }
}

TEST_F(MiniZinc, PassesOnTheStandardAndTheExtraFlags) {
    write("m.mzn", "var 1..3: x; solve maximize x;");
    const Ran ran = minizinc(
        "--solver bt -f -p 2 -r 5 -t 60000 -s --strategy dfs --checkpoint c --report r.html "
        "--explain m.mzn");
    EXPECT_TRUE(holds(ran.out, "x = 3;\n----------\n==========\n")) << ran.err;
    EXPECT_TRUE(holds(ran.out, "%%%mzn-stat: nodes="));
    EXPECT_EQ(run("test -s c -a -s r.html").status, 0);
}

// The shipped roster's optimum is CP-SAT's.
TEST_F(MiniZinc, ProvesTheShippedRosterAndRefutesItsTwin) {
    const std::string roster = "--solver bt -t 60000 $SOURCE/examples/minizinc/{roster.mzn,";
    const Ran ran = minizinc(roster + "ward.dzn} --output-mode dzn --output-objective");
    EXPECT_TRUE(holds(ran.out, "_objective = 16;\n----------\n==========\n")) << ran.err;
    const Ran twin = minizinc(roster + "short-staffed.dzn} --explain");
    ASSERT_EQ(twin.lines().size(), 2U) << twin.out;
    EXPECT_EQ(twin.lines()[1], "=====UNSATISFIABLE=====");
    const std::vector<std::string> named = support::split(twin.lines()[0], ';');
    ASSERT_EQ(named.size(), 2U) << twin.out;
    EXPECT_TRUE(holds(named[0], "'cover'") && holds(named[1], "'totals'")) << twin.out;
}

class WideMiniZinc : public MiniZinc {
protected:
    // Each model's output item asserts its answer. `set_up` leaves the solver where MiniZinc looks.
    void expect_conformance(const std::string& set_up) const {
        const auto folder = support::data_folder("minizinc-conformance");
        if (!folder) GTEST_SKIP() << "the public instances are not here";
        const Ran ran =
            run(cat("set -e; PATH=/usr/bin:/bin; unset BT_PLUGIN_PATH\n", set_up, "\nfind '",
                    folder->string(), R"sh(' -name '*.mzn' | while read -r model; do
            data=("$(dirname "$model")"/*.dzn)
            [[ -e ${data[0]} ]] || data=("")
            for file in "${data[@]}"; do
              for free in "" -f; do
                [[ $free && $model == */FD_* ]] && continue
                if minizinc --solver bt $free "$model" ${file:+"$file"} > out 2>&1 && grep -q -- ---------- out
                then echo passed; else echo "$model $free"; cat out; fi
              done
            done
          done | sort -u)sh"));
        EXPECT_EQ(ran.out, "passed\n") << ran.err;
    }
};

TEST_F(WideMiniZinc, ConformsFromTheBuildTree) { expect_conformance(with_solver); }

TEST_F(WideMiniZinc, ConformsFromAMovedInstall) {
    expect_conformance(R"(cmake --install $BUILD --prefix first >&2; mv first "it's moved"
        export MZN_SOLVER_PATH="$PWD/it's moved/share/minizinc/solvers")");
}

// MiniZinc looks in the share/minizinc that lies beside its own program, as it does under /usr.
TEST_F(WideMiniZinc, ConformsFromTheDebWithNoSolverPath) {
    expect_conformance(
        R"(LC_ALL=C.UTF-8 cpack --config $BUILD/CPackConfig.cmake -G DEB -B packages >&2
        dpkg-deb --field packages/*.deb Suggests | grep -q minizinc
        dpkg-deb --extract packages/*.deb .
        cp /usr/bin/minizinc usr/bin; ln -s /usr/share/minizinc/std usr/share/minizinc
        PATH=$PWD/usr/bin:$PATH; unset MZN_SOLVER_PATH)");
}

// BT_INSTANCES picks those whose model or data has that text in its path.
TEST_F(WideMiniZinc, NoAnswerIsWrongAndMiniZincAcceptsEachSolution) {
    const auto folder = support::data_folder("minizinc");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    const char* wanted = std::getenv("BT_INSTANCES");
    for (const auto& row : support::published(*folder)) {
        if (wanted != nullptr && !holds(row[0] + row[1], wanted)) continue;
        std::string files;
        for (const std::string& file : {row[0], row[1]})
            files += file.empty() ? "" : cat(" '", (*folder / file).string(), "'");
        for (const char* free : {"", " -f"}) {
            SCOPED_TRACE(files + free);
            const Ran ran = minizinc(
                cat("--solver bt -t 15000 --output-mode dzn --output-objective", free, files));
            ASSERT_EQ(ran.status, 0) << ran.err;
            EXPECT_TRUE(row[2] == "UNSATISFIABLE" || !holds(ran.out, "UNSATISFIABLE"));
            const std::size_t end = ran.out.find("----------\n");
            if (end == std::string::npos) continue;
            EXPECT_NE(row[2], "UNSATISFIABLE");
            if (row[2] == "OPTIMAL" && holds(ran.out, "==========\n")) {
                EXPECT_TRUE(holds(ran.out, cat("_objective = ", row[3], ";")));
            }
            const std::size_t objective = std::min(end, ran.out.find("_objective = "));
            write("solution.dzn", ran.out.substr(0, objective));
            const Ran again =
                minizinc(cat("--solver gecode -G std --output-mode dzn --output-objective "
                             "--allow-multiple-assignments solution.dzn",
                             files));
            EXPECT_TRUE(
                holds(again.out, ran.out.substr(objective, end - objective) + "----------\n"))
                << again.err;
        }
    }
}

}  // namespace
}  // namespace flatzinc_test
