// No file is lost to a run, and no finished work to a file.
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

class RunFiles : public testing::Test, public support::Shell {
protected:
    void SetUp() override {
        write("run.yaml", "problem: ./plugin.so\ninput: in\ngoal: count\n");
        write("in", "0000000000000000\n");  // there are 288 grids of 4 by 4
        run("cp $BUILD/lib/bt/plugins/sudoku.so plugin.so");
    }

    std::string every_file() const { return run("ls -lA --full-time; cksum *").out; }
};

TEST_F(RunFiles, NoFileThatIsWrittenMayBeAnother) {
    run("ln -s in soft; ln in hard; ln -s . here; ln -s new dangling; ln -s c.tmp to-draft");
    const std::string before = every_file();
    const std::vector<std::string> writers{"--output ", "--set log.file=", "--report ",
                                           "--checkpoint "};
    const auto expect_refused = [&](const std::string& flags) {
        EXPECT_TRUE(
            refused(run("bt-run --config run.yaml " + flags), "another of this run's files"))
            << flags;
        ASSERT_EQ(every_file(), before) << flags;
    };
    for (const std::string& writer : writers) {
        for (const char* file : {"run.yaml", "plugin.so", "in", "soft", "hard", "here/in"})
            expect_refused(writer + file);
        for (const std::string& other : writers) {
            if (other == writer) continue;
            for (const char* file : {"new", "here/new", "dangling"})
                expect_refused(cat(writer, "new ", other, file));
        }
        if (writer == writers.back()) continue;
        for (const char* file : {"c.tmp", "c.lock", "to-draft"})
            expect_refused(cat(writer, file, " --checkpoint c"));
    }
    for (const char* command : {"compare", "check", "estimate", "verify in"})
        expect_refused(cat(command, " --input /dev/null --output plugin.so"));
    expect_refused("verify hard --input /dev/null --set log.file=in");
    expect_refused("--input - --output hard < in");
    expect_refused(">> in");
}

TEST_F(RunFiles, AnInputMayNotBeBesideTheCheckpointUnderItsNames) {
    for (const std::string name : {"job.lock", "job.tmp"}) {
        write(name, read("in"));
        EXPECT_TRUE(refused(run("bt-run --config run.yaml --checkpoint job --input " + name),
                            cat("the input '", name, "'")));
        EXPECT_EQ(read(name), read("in"));
    }
}

TEST_F(RunFiles, DevicesAndTheStandardStreamsMayBeShared) {
    EXPECT_EQ(run("bt-run --config run.yaml --output /dev/null --report /dev/null --set "
                  "log.file=/dev/null")
                  .status,
              0);
    EXPECT_TRUE(holds(run("bt-run --config run.yaml > both 2>&1; cat both").out, "288 solutions"));
    EXPECT_TRUE(holds(run("bt-run --config run.yaml --output /dev/stdout").out, "288 solutions"));
    write("json.yaml", "problem: nqueens\noutput: {file: out, format: json}\n");
    EXPECT_EQ(run("bt-run --config json.yaml && bt-run verify out --config json.yaml").status, 0);
}

// The first run has written nothing yet, or one result, and waits for more input.
TEST_F(RunFiles, ASecondRunOnOneOutputFileIsRefused) {
    for (const std::string start :
         {"until ls -l /proc/$!/task | wc -l | grep -qvx 2; do sleep 0.01; done; test ! -e out; "
          "second=out",
          "head -c 99 /dev/zero | tr '\\0' '\\n' | cat in - in >&3; until test -s out; do sleep "
          "0.01; done; ln out second; second=second"}) {
        const Ran ran = run(cat(
            "set -e; rm -f out pipe; mkfifo pipe\n",
            "bt-run --config run.yaml --input pipe --output out --log-level off & exec 3> pipe\n",
            start, "\nbt-run --problem nqueens --output $second || status=$?\n",
            "cat in >&3; exec 3>&-; wait $!; exit $status"));
        EXPECT_TRUE(refused(ran, "another run is using this file"));
        EXPECT_EQ(run("grep -o 'complete.*\\|Q' out | sort -u").out, "complete, 288 solutions\n");
    }
    EXPECT_EQ(run("bt-run --problem nqueens --output out").status, 0);
}

TEST_F(RunFiles, AFullOutputDiskLosesNoFinishedCount) {
    const std::string command =
        "bt-run --problem nqueens --set params.n=12 --goal count --checkpoint c --output out "
        "--log-level off --set log.file=log";
    const Ran full = run("ln -s /dev/full out; " + command);
    EXPECT_EQ(full.status, 2);
    EXPECT_TRUE(holds(full.err, "\ncomplete, 14200 solutions\n"));
    EXPECT_TRUE(holds(full.err, "out: cannot write the results: No space left on device"));
    EXPECT_TRUE(holds(read("log"), "complete, 14200 solutions"));
    EXPECT_EQ(run("rm out; " + command + " --node-limit 0").status, 0);
    EXPECT_EQ(read("out"), "complete, 14200 solutions\n");
    EXPECT_TRUE(holds(run("bt-run compare --config run.yaml --output /dev/full").err, " 288 "));
}

// The size limit lets the checkpoint through, and stops the output part of the way.
TEST_F(RunFiles, OutputThatFillsTheDiskIsWholeAfterAResume) {
    run("yes 0000000000000000 | head -300 > in");
    for (const std::string flags : {"--goal count", "--goal all"}) {
        const std::string command = "bt-run --config run.yaml --format json --output out " + flags;
        const std::string essence = "; sed 's/, \"stats\".*//' out | sort | cksum";
        const std::string whole = run(command + essence).out;
        const std::string saving = command + " --checkpoint c --set checkpoint.every=1ms";
        EXPECT_EQ(
            run(cat("rm -f c out; (ulimit -f 60; ", saving, ") 2>&1 | cat; exit ${PIPESTATUS[0]}"))
                .status,
            2);
        EXPECT_EQ(run(saving + essence).out, whole) << flags;
    }
}

}  // namespace
