// The grammar, the annotations, and what is refused.
#include "flatzinc/solutions.hpp"

namespace flatzinc_test {
namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

class FlatZincReading : public testing::Test, public MiniZincShell {
protected:
    std::string first_of(const std::string& model, const std::string& search,
                         const std::string& flags = "--strategy dfs") const {
        const Ran ran = solve(cat(model, "solve :: ", search, " satisfy;"), flags);
        EXPECT_EQ(ran.err, "") << search;
        return printed_solutions(ran.out).at(0);
    }
};

constexpr const char* whole_grammar = R"(% a comment
predicate own(array [int] of var int: x, var set of {1, 3}: s, 1.0..2.0: f);
int: n = 0x10; int: _m = -0o17; bool: yes = true; float: unused = -1.5e-3;
set of int: odd = {5, 1, 3, }; set of int: none = {};
array [1..2] of int: k = [2, +1];
array [1..0] of var int: nothing :: output_array([1..0]) = [];
array [1..2] of set of int: sets :: output_array([3..4]) = [1..3, odd];
var 1..20: x :: output_var :: mzn_path("a \"b\"; (c") = n;
var int: y :: var_is_introduced :: is_defined_var;
var -20..-15: z :: output_var = y;
var bool: b :: output_var;
var set of 1..5: s;
var set of {1, 3, 5}: t :: output_var = s;
array [1..2] of var 0..1: old;
array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [x, y, old[2], 7];
constraint int_eq(y, _m) :: defines_var(y) :: bounds;
constraint bool_eq(b, yes) :: "named";
constraint set_card(s, 3);
constraint int_lin_eq(k, old, 1) :: domain;
solve satisfy;
)";

constexpr const char* whole_grammar_solved = R"(nothing = array1d(1..0, []);
sets = array1d(3..4, [1..3, {1,3,5}]);
x = 16;
z = -15;
b = true;
t = {1,3,5};
grid = array2d(0..1, 1..2, [16, -15, 1, 7]);
----------
==========
)";

TEST_F(FlatZincReading, TakesTheWholeGrammarHoweverItIsSaved) {
    write("m.fzn", whole_grammar);
    for (const char* saved : {"cat", "sed 's/$/\\r/'", "tr '\\n' '\\r'", "iconv -t UTF-16",
                              "sed '1s/^/\\xef\\xbb\\xbf/'", "head -c -1"}) {
        const Ran ran = run(cat(saved, " < m.fzn | fzn-bt -a -"));
        EXPECT_EQ(ran.out + ran.err, whole_grammar_solved) << saved;
    }
}

// The input arrives in pieces of 64 KiB.
TEST_F(FlatZincReading, ATokenMayLieAcrossTwoPiecesOfTheInput) {
    const std::string model =
        "var -12..0x1f:long_name::output_var::mzn_path(\"\\\"\");\r\nfloat:f=1.5e+3;solve maximize "
        "long_name;";
    for (std::size_t cut = 0; cut <= model.size(); ++cut) {
        const std::string padded = cat("%", std::string(65536 - 2 - cut, '.'), "\n", model);
        EXPECT_EQ(support::solve({.plugin = "flatzinc", .input = padded}).objective, 31) << cut;
    }
}

TEST_F(FlatZincReading, SolutionDataMapsEachOutputToItsValue) {
    write("m.fzn", whole_grammar);
    EXPECT_EQ(run("bt-run --problem flatzinc --input m.fzn --format json").json("/solution/data"),
              R"({"b":true,"grid":[[16,-15],[1,7]],"nothing":[],"sets":[[1,2,3],[1,3,5]],)"
              R"("t":[1,3,5],"x":16,"z":-15})");
}

TEST_F(FlatZincReading, EachFaultIsOneLineWithItsPlaceAndCause) {
    for (const auto& [item, cause] : std::vector<std::pair<std::string, std::string>>{
             {"var float: f; solve satisfy;", "'f' is a float"},
             {"var 0.5..1.5: f; constraint float_le(f, x); solve maximize f;", "'f' is a float"},
             {"constraint float_lin_le([1.4142135623730951], [x], 2.0); solve satisfy;",
              "the number 1.414213562373095 has too many digits"},
             {"constraint float_le(1e999, 2.0);", "the number '1e999' does not fit"},
             {"constraint float_sin(1.0, 2.0);", "unknown predicate 'float_sin'; of floats"},
             {"constraint int_le(x, 2.5);", "'int_le' takes integers in argument 2, not floats"},
             {"constraint magic(x);", "unknown predicate 'magic'"},
             {"constraint int_le(x);", "'int_le' takes 2 arguments, not 1"},
             {"constraint int_le(x, y);", "'y' is not declared"},
             {"constraint bool_not(x, true);", "'bool_not' takes Booleans in argument 1"},
             {"constraint int_lin_le([1], [x, x], 0);", "'int_lin_le' has 1 coefficients for 2"},
             {"constraint int_lin_le([x], [x], 0);", "'int_lin_le' takes constants"},
             {"constraint bt_table_int([x, x], [1]);", "'bt_table_int' has 1 numbers"},
             {"constraint bt_regular([x], 1, 1, [2], 1, {1}, 1);", "'bt_regular' has no state 2"},
             {"constraint fzn_all_different_int_reif([x], false);",
              "'fzn_all_different_int_reif' is"},
             {"constraint int_le(x 1);", "expected ',' or ')', but found '1'"},
             {"constraint int_le(x, 9223372036854775808);", "the number '9223372036854775808'"},
             {"constraint int_le(x, 12ab);", "'12ab' is not a number"},
             {"constraint int_le(x, " + std::string(100000, '['), "brackets are nested"},
             {"constraint int_le(x, 1) :: \"open", "a string has no closing quote"},
             {"var 1..3: x;", "'x' is declared twice"},
             {"var bool: b = x;", "the value of 'b' is of another type"},
             {"int: k = x;", "the parameter 'k' is given a variable"},
             {"var set of int: s;", "the set 's' needs a finite domain"},
             {"var set of 1..9999999999: s;", "a set here may hold more than"},
             {"array [1..2] of int: k = [1];", "'k' needs an array of 2 items"},
             {"array [0..1] of int: k = [1, 2];", "the indices of an array must be 1..n"},
             {"array [1..1] of int: k = [1]; int: j = k[2];", "index 2 is outside 1..1"},
             {"array [1..1] of var int: k :: output_array([1..2]) = [x];", "the index sets of 'k'"},
             {"constraint x < 3;", "unknown predicate 'x'"},
             {"include \"globals.mzn\";", "this is MiniZinc"},
             {"\x01", "byte 1 is no part of FlatZinc"},
             {"solve :: int_search([x]) satisfy;", "'int_search' takes 4 arguments"},
             {"solve satisfy; solve satisfy;", "expected nothing after the solve item"},
             {"constraint int_le(x, 1);\n",
              "expected a declaration, 'constraint' or 'solve', but the file ends"},
         }) {
        const Ran ran = solve("var 1..3: x;\n\n" + item);
        EXPECT_TRUE(refused(ran, "m.fzn:3: " + cause));
        EXPECT_EQ(ran.out, "");
    }
    EXPECT_TRUE(refused(solve(""), "the file ends"));
}

// In floating point, 3 * 0.1 is more than 0.3.
TEST_F(FlatZincReading, AFloatThatFollowsFromIntegersIsExact) {
    write("m.fzn", R"(var 0..9: x :: output_var; var float: f; var 0.0..0.3: cost :: output_var;
        var float: third :: output_var;
        constraint float_lin_eq([0.1, -1.0], [f, cost], -0.0);
        constraint float_lin_eq([0.3333333333333333, -1.0], [cost, third], 0.0);
        constraint int2float(x, f); solve maximize cost;)");
    const std::string input = " --problem flatzinc --input m.fzn";
    const Ran ran = run("bt-run --format json" + input + " | tee out");
    EXPECT_EQ(ran.json("/objective"), "0.3") << ran.err;
    EXPECT_EQ(ran.json("/solution/data"), R"({"cost":0.3,"third":0.1,"x":3})");
    EXPECT_TRUE(holds(run("bt-run verify out" + input).out, "1 of 1 solutions are valid"));
    EXPECT_EQ(
        solve("var 0..2: x; var float: f :: output_var; constraint int2float(x, f); solve satisfy;",
              "-a")
            .out,
        "f = 0.0;\n----------\nf = 1.0;\n----------\nf = 2.0;\n----------\n==========\n");
}

TEST_F(FlatZincReading, JsonIsNamed) {
    EXPECT_TRUE(refused(solve("{\n \"variables\": {}}", ""), ":1: this is JSON"));
}

TEST_F(FlatZincReading, AMessageCountsFromAnArraysOwnFirstIndex) {
    const Ran ran = solve(
        "var int: x; array [1..2] of var int: crate :: output_array([4..5]) = [0, x];"
        "solve minimize x;",
        "");
    EXPECT_TRUE(holds(ran.out + ran.err, "crate[5]"));
}

TEST_F(FlatZincReading, AnUnknownAnnotationIsOneWarning) {
    const Ran ran = solve(
        "var 1..1: x :: output_var :: odd(1, [f(2)]);\nconstraint int_le(x, 1) :: odd;\n"
        "solve :: seq_search([strange([x], 1.5, \"a\"), int_search([x], luck, indomain, "
        "complete)]) "
        "satisfy;");
    EXPECT_EQ(ran.out, "x = 1;\n----------\n");
    EXPECT_EQ(support::split(ran.err, '\n').size(), 3U);
    for (const char* part : {"m.fzn:1: the annotation 'odd'", "m.fzn:3: the annotation 'strange'",
                             "m.fzn:3: the annotation 'luck'"})
        EXPECT_TRUE(holds(ran.err, part));
}

TEST_F(FlatZincReading, ADomainThatLeavesNoValueIsARefutation) {
    for (const char* item :
         {"var 1..0: x;", "var {}: x;", "var 1..3: x = 4;",
          "var 1..2: y; array [1..1] of var 3..4: a = [y];", "var set of 1..2: s = {3};"})
        EXPECT_TRUE(holds(solve(cat(item, "solve satisfy;")).out, "=====UNSATISFIABLE=====\n"))
            << item;
}

TEST_F(FlatZincReading, HugeNumbersAreSolvedExactlyOrLeftUnproved) {
    for (const char* satisfiable :
         {"var int: x; constraint set_in(x, {4611686018427387904});",
          "var int: x; constraint int_lt(4611686018427387904, x);",
          "var 0..9223372036854775807: x; constraint int_le(9000000000000000000, x);",
          "var {1, 4611686018427387904}: x; constraint int_ne(x, 1);",
          "var 1..3: x; constraint set_in(x, -9223372036854775807..9223372036854775807);",
          "var 1..3: x; constraint int_le(x, 9223372036854775807);",
          "var 1..3:x;constraint int_lin_le([-9223372036854775807],[x],-9223372036854775807);"}) {
        const Ran ran = solve(cat(satisfiable, "solve satisfy;"));
        EXPECT_FALSE(holds(ran.out, "UNSATISFIABLE")) << satisfiable;
        EXPECT_TRUE(ran.status == 0 || refused(ran, "m.fzn")) << satisfiable << ran.err;
    }
}

TEST_F(FlatZincReading, EachValueChoiceComesFirst) {
    for (const auto& [choice, value] : std::vector<std::pair<std::string, std::string>>{
             {"indomain", "1"},
             {"indomain_min", "1"},
             {"indomain_max", "20"},
             {"indomain_median", "3"},
             {"indomain_middle", "9"},
             {"indomain_split", "1"},
             {"indomain_interval", "1"},
             {"indomain_reverse_split", "20"},
             {"outdomain_min", "20"},
             {"outdomain_max", "1"},
         }) {
        EXPECT_EQ(first_of("var {1,2,3,9,20}: x :: output_var;",
                           cat("int_search([x], input_order, ", choice, ", complete)")),
                  cat("x=", value, ";"))
            << choice;
    }
}

// The one that is picked first gets 5.
TEST_F(FlatZincReading, EachVariableChoiceComesFirst) {
    const std::string model =
        "var 3..5: a :: output_var; var 4..5: b :: output_var; var 2..5: c :: output_var;"
        "var {0,1,5}: d :: output_var; var {1,4,5}: e :: output_var;"
        "constraint fzn_all_different_int([a,b,c,d,e]);";
    for (const auto& [choice, name] :
         std::vector<std::pair<std::string, std::string>>{{"input_order", "a"},
                                                          {"first_fail", "b"},
                                                          {"most_constrained", "b"},
                                                          {"anti_first_fail", "c"},
                                                          {"smallest", "d"},
                                                          {"max_regret", "e"}}) {
        EXPECT_TRUE(holds(
            first_of(model, cat("int_search([a,b,c,d,e], ", choice, ", indomain_max, complete)")),
            name + "=5;"))
            << choice;
    }
}

TEST_F(FlatZincReading, SetsAreSearchedByTheirMembers) {
    for (const auto& [choice, set] :
         std::vector<std::pair<std::string, std::string>>{{"indomain_min", "{1,2}"},
                                                          {"indomain_max", "{2,3}"},
                                                          {"outdomain_min", "{2,3}"},
                                                          {"outdomain_max", "{1,2}"}}) {
        EXPECT_EQ(first_of("var set of 1..3: s :: output_var; constraint set_card(s, 2);",
                           cat("set_search([s], input_order, ", choice, ", complete)")),
                  cat("s=", set, ";"));
    }
}

TEST_F(FlatZincReading, AWarmStartIsTriedFirstAndRestartsAreKnown) {
    const std::string model = "var 1..9: x :: output_var; var set of 1..3: s :: output_var;";
    for (const char* restart : {"restart_none", "restart_constant(5)", "restart_linear(5)",
                                "restart_luby(5)", "restart_geometric(1.5, 5)"}) {
        EXPECT_EQ(
            first_of(model,
                     cat("warm_start_array([warm_start([x], [7]), warm_start([s], [{1,3}])]) :: ",
                         restart),
                     "--strategy learning"),
            "s={1,3};x=7;");
    }
}

}  // namespace
}  // namespace flatzinc_test
