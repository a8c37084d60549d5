#include <csignal>

#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;

class Signals : public testing::Test, public support::Shell {
protected:
    // A script's background commands would otherwise ignore SIGINT.
    static constexpr const char* endless =
        "env --default-signal bt-run --problem extremes --set params.rungs=99 --strategy dfs "
        "--verbose ";

    static std::string once_log_has(const std::string& text) {
        return " &\nuntil grep -qs '" + text + "' log; do sleep 0.01; done\n";
    }
};

TEST_F(Signals, EachInterruptPrintsTheBestSoFarAndSaves) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2}) {
        const std::string command = cat(endless, "--format json --checkpoint c ");
        const Ran ran = run(cat("rm -f log c; ", command, "2> log", once_log_has("better"),
                                "kill -", std::to_string(signal), " $!; wait $!"));
        EXPECT_EQ(ran.status, 128 + signal);
        EXPECT_EQ(ran.json("/status"), "feasible");
        EXPECT_EQ(ran.json("/stopped_by"), "signal");
        EXPECT_EQ(run(command + "--node-limit 0").json("/objective"), ran.json("/objective"));
    }
}

TEST_F(Signals, ALimitOnProcessorTimeEndsTheRunWithItsResult) {
    const Ran ran = run(cat("ulimit -S -t 1; ", endless, "--format json"));
    EXPECT_EQ(ran.status, 128 + SIGXCPU);
    EXPECT_EQ(ran.json("/stopped_by"), "signal");
}

TEST_F(Signals, OneThatWasIgnoredStaysIgnored) {
    const Ran ran =
        run(cat("env --ignore-signal=HUP,INT bt-run --problem extremes --set params.rungs=99 "
                "--strategy dfs --verbose 2> log",
                once_log_has("better"), "kill -HUP $!; kill -INT $!; kill -TERM $!; wait $!"));
    EXPECT_EQ(ran.status, 128 + SIGTERM);
}

TEST_F(Signals, CtrlCEndsAShellLoopAfterTheResultIsPrinted) {
    const Ran ran =
        run(cat("python3 $SOURCE/tests/cli/press_ctrl_c.py better 'for limit in 300 0; do ",
                endless, "--time-limit $limit; echo went on; done'"));
    EXPECT_TRUE(holds(ran.out, "stopped by signal"));
    EXPECT_FALSE(holds(ran.out, "went on"));
}

// A shell gives 130 for both, but Python tells an exit from a death by the signal.
TEST_F(Signals, AProgramsInterruptGivesAnExitStatus) {
    write("interrupt.py", R"(import subprocess, sys
run = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
next(line for line in run.stderr if b"better" in line)
run.send_signal(2)
run.communicate()
print(run.returncode))");
    EXPECT_EQ(run(cat("python3 interrupt.py ", endless)).out, "130\n");
}

TEST_F(Signals, ABlockedOutputDoesNotHoldOffATermination) {
    for (const std::string streams : {"> pipe 2> log", "> pipe 2>&1"}) {
        const Ran ran = run(cat("rm -f pipe log; mkfifo pipe; exec 3<> pipe\n",
                                "bt-run --problem nqueens --set params.n=18 --goal all ", streams,
                                " &\n", "head -c 1 <&3; sleep 0.3; kill $!; wait $!"));
        EXPECT_EQ(ran.status, 143);
        if (streams.ends_with("log")) {
            EXPECT_TRUE(holds(read("log"), "nothing is reading them"));
        }
    }
}

TEST_F(Signals, AResultThatNoOneReadsIsLoggedAndSaved) {
    const std::string command = "bt-run --problem nqueens --goal count --checkpoint c ";
    const Ran ran = run(cat("mkfifo pipe; ", command, "--output pipe --log-level debug 2> log",
                            once_log_has("92 solutions"), "kill $!; wait $!"));
    EXPECT_EQ(ran.status, 143);
    EXPECT_TRUE(holds(read("log"), "\ncomplete, 92 solutions\n"));
    EXPECT_EQ(run(command + "--node-limit 0").out, "complete, 92 solutions\n");
}

}  // namespace
