#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class FailingPlugin : public testing::Test, public support::Shell {
protected:
    // The ladder finds [0,0,0], [0,0,1] and [0,1,0], and then fails at [0,1,1].
    static std::string ladder(const std::string& fault) {
        return "bt-run --problem extremes --strategy dfs --threads 1 --format json --log-level "
               "error --set params.fault=" +
               fault;
    }

    static void expect_best_kept(const Ran& ran) {
        EXPECT_EQ(ran.json("/status", 0), "feasible");
        EXPECT_EQ(ran.json("/objective", 0), "1");
        EXPECT_EQ(ran.json("/type", 1), "error");
    }
};

TEST_F(FailingPlugin, AnExceptionGivesItsMessageAndPath) {
    const Ran ran = run(ladder("throw"));
    EXPECT_TRUE(refused(ran,
                        "plugin 'extremes' failed: apply threw: the ladder broke; at path [0, 1, "
                        "1]: step 0, step 1, step 1",
                        3));
    expect_best_kept(ran);
    for (const std::string strategy : {"memoized", "heuristic", "beam", "best-first"}) {
        EXPECT_TRUE(refused(run(ladder("throw") + " --threads 3 --strategy " + strategy),
                            "the ladder broke; at path [", 3))
            << strategy;
    }
}

TEST_F(FailingPlugin, ACrashGivesTheSignalAndHowToDebugIt) {
    for (const char* fault : {"crash", "recurse"}) {
        const Ran ran = run(ladder(fault));
        EXPECT_TRUE(refused(ran, "plugin 'extremes' crashed with SIGSEGV", 3));
        EXPECT_TRUE(holds(ran.err, "it was in apply, at path [0, 1, 1]: step 0, step 1, step 1"));
        expect_best_kept(ran);
    }
    const Ran all = run(ladder("crash") + " --goal all");
    EXPECT_EQ(all.json("/solution/path", 2), "[0,1,0]");
    EXPECT_EQ(all.json("/count", 3), "3");
    EXPECT_TRUE(refused(run(ladder("crash") + " check"), "crashed with SIGSEGV", 3));
}

// The fault lies some 100,000 nodes into the search, inside the kernels.
TEST_F(FailingPlugin, ADeepFaultNamesItsMemberAndItsCommandReplaysIt) {
    for (const std::string member :
         {"choices", "promising", "apply", "complete", "value", "bound"}) {
        for (const std::string how : {"crash", "throw"}) {
            const std::string strategy = member.size() % 2 == 0 ? "auto" : "dfs";
            const Ran ran =
                run(support::cat("bt-run --problem planted --set params.member=", member,
                                 " --set params.how=", how, " --strategy ", strategy));
            const std::string named =
                how == "crash" ? "it was in " + member + "," : member + " threw";
            ASSERT_TRUE(refused(ran, named, 3));
            const Ran again = run(ran.err.substr(ran.err.find("bt-run replay")));
            EXPECT_TRUE(refused(again, named, 3));
            EXPECT_EQ(again.err, ran.err);
        }
    }
}

TEST_F(FailingPlugin, ACrashIsTracedUnderEachKindOfSearch) {
    for (const std::string how :
         {"--strategy beam", "--strategy best-first", "--strategy deepening",
          "--strategy discrepancy", "--goal count --threads 3"}) {
        EXPECT_TRUE(refused(run("bt-run --problem planted --set params.member=apply " + how),
                            "it was in apply, at path [1, 0, 1, 2, 0, 2, 1, 1, 0, 2, 1, 2]", 3))
            << how;
    }
}

TEST_F(FailingPlugin, ReplayTellsOfAPathThatIsSoundOrIsNotThere) {
    EXPECT_EQ(run("bt-run replay 2,0 --problem planted").out, "no member failed on path [2, 0]\n");
    EXPECT_TRUE(refused(run("bt-run replay 2,7 --problem planted"), "step 2 of the path is not"));
    EXPECT_TRUE(refused(run("bt-run replay 2,x --problem planted"), "'x' is not a position"));
    EXPECT_TRUE(refused(run("bt-run replay 2:0 --problem planted"), "no instance 2"));
}

TEST_F(FailingPlugin, AnOverflowIsReported) {
    EXPECT_TRUE(refused(run(ladder("none") + " --set params.worth=-5e18"),
                        "the objective overflows 64 bits", 3));
}

TEST_F(FailingPlugin, AMemberThatNeverReturnsDoesNotHoldTheRun) {
    const Ran ran = run(ladder("hang") + " --time-limit 300ms");
    EXPECT_TRUE(refused(ran, "a member did not return", 3));
    EXPECT_TRUE(holds(ran.err, "it was in apply, at path [0, 1, 1]"));
    expect_best_kept(ran);
    EXPECT_TRUE(
        refused(run(ladder("hang-at-start") + " --time-limit 10ms"), "a member did not return", 3));
    EXPECT_TRUE(
        refused(run(ladder("hang") + " check --time-limit 300ms"), "a member did not return", 3));
    const Ran interrupted = run("env --default-signal " + ladder("hang") +
                                " --log-level info 2> log &\nuntil grep -qs 'solution: 1' log; do "
                                "sleep 0.01; done; kill -INT $!; sleep 0.1; kill -INT $!; wait $!");
    EXPECT_EQ(interrupted.status, 130);
    expect_best_kept(interrupted);
}

TEST_F(FailingPlugin, AnOverrunNamesItsPhaseAndKeepsWhatWasFound) {
    const std::string briefly = " --time-limit 300ms --set limits.grace=50ms";
    const Ran ran = run(ladder("hang") + briefly + " --checkpoint c");
    EXPECT_TRUE(refused(ran, "during the search, 0.05 s after", 3));
    EXPECT_TRUE(holds(ran.err, "limits.grace"));
    EXPECT_EQ(run(ladder("hang") + " --checkpoint c --node-limit 0").json("/objective"), "1");
    EXPECT_TRUE(refused(run(ladder("hang-at-start") + briefly), "did not return during ", 3));
}

TEST_F(FailingPlugin, AFileThatIsNoPluginGetsAPlainMessage) {
    write("text.so", "hello");
    write("other.c", "int other;");
    write("needy.c", "void absent(void); void bt_plugin_entry(void) { absent(); }");
    write("future.c",
          "#include <bt/abi.h>\nconst bt_plugin* bt_plugin_entry(const bt_host* h) { static "
          "bt_plugin p = {BT_ABI_VERSION + 1}; return &p; }");
    ASSERT_EQ(run("head -c 9000 $BT_PLUGIN_PATH/extremes.so > short.so; for c in other needy "
                  "future; do cc -shared -fPIC -I$SOURCE/core/sdk/include $c.c -o $c.so; done")
                  .status,
              0);
    for (const auto& [name, message] : std::vector<std::pair<std::string, std::string>>{
             {"none.so", "No such file"},
             {"text.so", "this is not a shared library"},
             {"short.so", "the library is cut short"},
             {"other.so", "it lacks bt_plugin_entry"},
             {"needy.so", "undefined symbol: absent"},
             {"future.so", "it needs ABI version"}}) {
        const Ran ran = run("bt-run --problem ./" + name);
        EXPECT_TRUE(refused(ran, message, 3));
        EXPECT_TRUE(holds(ran.err, name));
        EXPECT_FALSE(holds(ran.err, "Bad file descriptor"));
    }
}

}  // namespace
