#include "support/test.hpp"

namespace {

using support::holds;
using support::refused;

class Config : public testing::Test, public support::Shell {
protected:
    support::Ran with(const std::string& yaml, const std::string& flags = "") const {
        write("run.yaml", yaml);
        return run("bt-run --config run.yaml " + flags);
    }
};

TEST_F(Config, ABadKeyOrValueIsRefusedWithItsPlace) {
    const std::string queens = "problem: nqueens\n";
    for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
             {"stratgy: dfs", "run.yaml:2:1: unknown key 'stratgy'; did you mean 'strategy'?"},
             {"limits: {tme: 1s}",
              "run.yaml:2:10: unknown key 'limits.tme'; did you mean 'limits.time'?"},
             {"goal: all\ngoal: count",
              "run.yaml:3:1: key 'goal' is repeated; it is first set at run.yaml:2:1"},
             {"strategy: dfs\nstrategy: {name: dfs}", "run.yaml:3:1: key 'strategy' is repeated"},
             {"threads: many", "run.yaml:2:10: 'threads' is 'many'; expected auto or"},
             {"threads: -1", "'threads' is '-1'"},
             {"goal:\nthreads: 1", "run.yaml:2:1: 'goal' needs one value"},
             {"goal: [all]", "run.yaml:2:7: 'goal' cannot be a list"},
             {"goal: {a: b}", "run.yaml:2:1: 'goal' needs one value"},
             {"limits: 5", "run.yaml:2:9: 'limits' is '5'; expected a mapping"},
             {"params: {n: 4.5}",
              "run.yaml:2:13: 'params.n' is '4.5'; expected a whole number from 1 to"},
             {"params: {m: 4}", "run.yaml:2:10: unknown key 'params.m' for problem 'nqueens'"},
             {"strategy: dsf", "run.yaml:2:11: unknown strategy 'dsf'; did you mean 'dfs'?"},
             {"strategy: {name: dfs, width: 2}", "unknown key 'strategy.width' for strategy 'dfs'"},
             {"goal: count\nstrategy: heuristic", "strategy 'heuristic' cannot count; use"},
             {"goal: best", "run.yaml:2:7: problem 'nqueens' has no objective"},
             {"input: x", "problem 'nqueens' takes no input"},
             {"limits: {time: 5 parsecs}", "expected a time such as"},
             {"limits: {memory: 0}", "expected a size such as"},
             {"limits: {gap: 5}", "expected a share such as"},
             {"output:\n  file: \"out.txt\ngoal: all",
              "run.yaml:3:3: a quote at or after this key is never closed"},
             {"---\ngoal: all", "run.yaml:3:1: the config has ended before this"},
             {"params: &a {n: *a}", "aliases are not supported"},
             {"params: " + std::string(600, '{'), "run.yaml:"},
         }) {
        EXPECT_TRUE(refused(with(queens + yaml), message)) << yaml;
    }
    EXPECT_TRUE(refused(with("  problem: nqueens\ngoal: all"),
                        "run.yaml:2:1: the config has ended before this"));
    EXPECT_TRUE(refused(with(","), "run.yaml:1:1:"));
    EXPECT_TRUE(refused(with(""), "run.yaml: no problem is named"));
    EXPECT_TRUE(refused(with("problem: nqeens"),
                        "run.yaml:1:10: unknown problem 'nqeens'; did you mean 'nqueens'?", 3));
    EXPECT_TRUE(refused(with("problem: yahtzee\ninput: none.txt"),
                        "none.txt: cannot read the input: No such file"));
    EXPECT_TRUE(refused(with("problem: yahtzee\ninput: ."), "this folder holds no input file"));
}

TEST_F(Config, BadFlagsAreRefused) {
    for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "nothing to run"},
             {"--config none.yaml", "none.yaml: no such config"},
             {"--config ./", "cannot read the config: Is a directory"},
             {"--prob nqueens", "unknown flag '--prob'"},
             {"--problem nqueens --thread 2", "did you mean '--threads'?"},
             {"--problem nqueens --threads -1", "--threads: 'threads' is '-1'"},
             {"--problem nqueens --output --pause", "--output"},
             {"--problem nqueens --set n", "is not KEY=VALUE"},
             {"--problem nqueens stray", "unknown command 'stray'"},
             {"--problem yahtzee", "needs an input"},
         }) {
        EXPECT_TRUE(refused(run("bt-run " + flags), message)) << flags;
    }
    EXPECT_TRUE(refused(run("BT_CPU=avx3 bt-run --problem nqueens"), "BT_CPU is 'avx3'"));
}

TEST_F(Config, FlagsBeatTheFileAndAnotherStrategyDropsItsOptions) {
    const std::string yaml =
        "problem: nqueens\nparams: {n: 5}\nstrategy: {name: heuristic, exact_depth: 1}\n";
    EXPECT_EQ(
        with(yaml, "--strategy dfs --goal count --set params.n=010 --format json").json("/count"),
        "724");
    EXPECT_TRUE(refused(with(yaml, "--set strategy.exact_depth=2 --strategy dfs"),
                        "unknown key 'strategy.exact_depth'"));
}

TEST_F(Config, AFileFromWindowsReadsTheSame) {
    write("plain.yaml", "problem: nqueens\r\ngoal: Count\r\nparams:\r\n  n: 6");
    EXPECT_EQ(run("iconv -t UTF-16 plain.yaml > run.yaml && bt-run --config run.yaml").out,
              "complete, 4 solutions\n");
}

TEST_F(Config, PathsInAFileAreRelativeToIt) {
    write("sub/run.yaml",
          "problem: yahtzee\ninput: game.txt\noutput: {file: out.txt}\nlog: {file: run.log}\n");
    EXPECT_EQ(run("yes 12345 | head -13 > sub/game.txt; bt-run --config sub/run.yaml").status, 0);
    EXPECT_TRUE(holds(read("sub/out.txt"), "optimal, objective 90"));
    EXPECT_TRUE(holds(read("sub/run.log"), "peak memory"));
}

TEST_F(Config, PluginsAreNeverTakenFromTheWorkingDirectoryUnasked) {
    ASSERT_EQ(run("cp $BT_PLUGIN_PATH/extremes.so here.so").status, 0);
    EXPECT_TRUE(
        refused(run("BT_PLUGIN_PATH=: bt-run --problem here"), "unknown problem 'here'", 3));
    EXPECT_EQ(run("bt-run --problem here --plugin-path .").status, 0);
    EXPECT_EQ(run("bt-run --problem ./here.so").status, 0);
}

TEST_F(Config, HelpAndVersionGoToStandardOutput) {
    EXPECT_TRUE(holds(run("bt-run --help").out, "--solution-limit"));
    EXPECT_TRUE(run("bt-run --version").out.starts_with("bt-run 0."));
}

}  // namespace
