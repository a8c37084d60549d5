// The JSON Schema, under a real validator, and bt-run agree on which configs are good.
#include "support/test.hpp"

namespace {

using support::cat;

class ConfigSchema : public testing::Test, public support::Shell {
protected:
    std::vector<std::string> validate(const std::string& files) const {
        const support::Ran ran =
            run("bt-run schema > schema.json; /usr/bin/python3 "
                "$SOURCE/tests/cli/validate_configs.py schema.json " +
                files);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran.lines();
    }

    // A config that names no problem is given nqueens.
    void expect_all(const std::string& verdict, const std::vector<std::string>& configs) const {
        write("in", "1 5\n3 4\n");
        std::string files;
        for (std::size_t index = 0; index < configs.size(); ++index) {
            const std::string& config = configs[index];
            const std::string file = std::to_string(index) + ".yaml";
            write(file, config.starts_with("problem") ? config : "problem: nqueens\n" + config);
            files += cat(file, ' ');
            const support::Ran ran = run(
                cat("bt-run --config ", file, config.starts_with("strategies") ? " compare" : ""));
            EXPECT_EQ(ran.status, verdict == "good" ? 0 : 2) << config << '\n' << ran.err;
        }
        const std::vector<std::string> verdicts = validate(files);
        ASSERT_EQ(verdicts.size(), configs.size());
        for (std::size_t index = 0; index < configs.size(); ++index)
            EXPECT_EQ(verdicts[index], verdict) << configs[index];
    }
};

TEST_F(ConfigSchema, BothAcceptGoodConfigs) {
    expect_all("good", {"params.n: 6",
                        "params: {n: 6}",
                        "params:",
                        "params: {n: '6', symmetry: 'No'}",
                        "params.n: 1e1",
                        "params.n: 6.0",
                        "problem: NQueens\nparams.n: 6",
                        "goal: Count",
                        "threads: 2",
                        "threads: Auto",
                        "seed: 1_000",
                        "limits.time: 10s",
                        "limits: {time: 2 Minutes, memory: 1.5GiB, nodes: 1e6}",
                        "limits: {time: 0.5, memory: 1e9, gap: 5%}",
                        "limits.gap: 0.05",
                        "limits.target: -1.5",
                        "log: {level: off}",
                        "log.level: WARN",
                        "output: {file: 12, format: json}",
                        "checkpoint.every: 5min",
                        "trace.enabled: yes",
                        "strategy: DFS",
                        "strategy:",
                        "strategy: {name: beam, width: 2}",
                        "strategy: beam\nstrategy.width: 2",
                        "strategy.name: beam\nstrategy: {width: 2}",
                        "strategies: dfs, beam",
                        "strategies: [dfs, {name: beam, width: 2}]",
                        "model: by-rows",
                        "sweep:",
                        "sweep: {params.n: [4, 5], seed: 3}",
                        "sweep: {params: {n: [4, 5]}}",
                        "sweep.params.n: [4, 5]",
                        "sweep.seed: 1,2",
                        "sweep: {strategy: [dfs, beam], limits.time: [1s]}",
                        "sweep.strategy: [beam]\nstrategy.width: 2",
                        "output.format: csv",
                        "problem: knapsack\ninput: [in]",
                        "problem: knapsack\ninput: in\nparams.capacity: 4.5\ngoal: best"});
}

TEST_F(ConfigSchema, BothRefuseBadConfigs) {
    expect_all("bad", {"threads: banana",
                       "threads: 0",
                       "threads: 5000",
                       "threads: 1.5",
                       "threads: true",
                       "threads:",
                       "stratgy: dfs",
                       "limits.tme: 1s",
                       "limits: {tme: 1s}",
                       "limits: 5",
                       "params.n: 0",
                       "params.n: six",
                       "params.n: 4.5",
                       "params: {n: 1001}",
                       "params.m: 4",
                       "params: {m: 4}",
                       "params: 4",
                       "params.symmetry: 1",
                       "problem: NQueens\nparams.m: 6",
                       "goal: most",
                       "goal: best",
                       "goal: [all]",
                       "seed: -1",
                       "input: in",
                       "model: none",
                       "sweep: 4",
                       "sweep: [seed]",
                       "sweep: {seed: []}",
                       "sweep: {seed: [1, 1]}",
                       "sweep: {seed: [[1]]}",
                       "sweep: {sead: [1]}",
                       "sweep.output.file: [a]",
                       "problem: knapsack\ninput: []",
                       "problem: knapsack\ninput: [{a: b}]",
                       "output.file: ''",
                       "output.format: xml",
                       "log.level: loud",
                       "limits.time: 5 parsecs",
                       "limits.time: -1",
                       "limits.memory: 0",
                       "limits.memory: lots",
                       "limits.gap: 5",
                       "limits.target: high",
                       "limits.solutions: 0",
                       "checkpoint.every: 0",
                       "strategy: dsf",
                       "strategy.name: dsf",
                       "strategy: {name: dfs, width: 2}",
                       "strategy: {width: 2}",
                       "strategy.width: 2",
                       "strategy: dfs\nstrategy.width: 2",
                       "strategy: beam\nstrategy.width: 0",
                       "strategy: heuristic\ngoal: count",
                       "strategies: [dsf]",
                       "strategies: [{width: 2}]",
                       "strategies: [{name: dfs, width: 2}]"});
}

TEST_F(ConfigSchema, EveryShippedConfigIsValid) {
    const std::vector<std::string> verdicts = validate("$SOURCE/configs/*.yaml");
    EXPECT_GE(verdicts.size(), 8U);
    EXPECT_EQ(verdicts, std::vector<std::string>(verdicts.size(), "good"));
}

}  // namespace
