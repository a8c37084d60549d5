#include "cli/long_runs.hpp"
#include "flatzinc/ruler.hpp"
#include "plugins/graph.hpp"
#include "run/cluster/core_sharing.hpp"

namespace {

using support::holds;
using support::refused;

class Mpi : public long_runs::LongRun {
protected:
    void SetUp() override {
        if (!exists(support::build_folder() / "lib/bt/mpi-link.so"))
            GTEST_SKIP() << "bt was built without MPI";
        if (run(ranks(1) + "true").status == 77)
            GTEST_SKIP() << "no network namespace can be made here, and mpirun would listen on "
                            "every interface";
    }

    static std::string ranks(int count) {
        return "$SOURCE/tests/cli/mpi-on-loopback -np " + std::to_string(count) + ' ';
    }

    // One of four ranks is killed some time after the first save, and three go on.
    void kill_a_rank(int times) const {
        std::mt19937 random(1);
        for (const long_runs::Job& job : jobs()) {
            const std::string command =
                "bt-run --format json --log-level warn --threads 1 " + job.flags;
            const std::string saving =
                command + " --output out --checkpoint c --set checkpoint.every=5ms";
            run(command + " --output whole");
            for (int kill = 0; kill < times; ++kill) {
                const std::string moment =
                    std::to_string(random() % static_cast<unsigned>(job.milliseconds / 2)) + "e-3";
                write("rank",
                      support::cat("if [ $OMPI_COMM_WORLD_RANK = ", std::to_string(random() % 4),
                                   " ]; then (until test -e c; do sleep 0.002; done; sleep ",
                                   moment, "; kill -9 $$) & fi; exec ", saving));
                run("rm -f c out; BT_KILL_AFTER=0 " + ranks(4) + "sh rank");
                const support::Ran resumed = run(ranks(3) + saving);
                ASSERT_EQ(resumed.status, 0) << resumed.err;
                ASSERT_EQ(essence("out"), essence("whole")) << job.flags;
            }
        }
    }
};

TEST_F(Mpi, ThreeRanksFinishWhatFourBeganWhenOneWasKilled) { kill_a_rank(1); }

using WideMpi = Mpi;
TEST_F(WideMpi, ThreeRanksFinishAfterEachOfAHundredKills) { kill_a_rank(25); }

// The generated tests cover many more graphs, with threads for ranks.
TEST_F(Mpi, TheGeneratedProblemMatchesItsBruteForce) {
    for (const int count : {2, 3, 8}) {
        int solutions = 0;
        std::int64_t best = INT64_MIN;
        walk(generated::Graph(count), [&](const generated::Path& /*path*/, std::int64_t value,
                                          const generated::Vertex& /*end*/) {
            ++solutions;
            best = std::max(best, value);
        });
        const std::string command = support::cat(
            ranks(count), "bt-run --problem generated_max --format json --set params.seed=",
            std::to_string(count));
        const support::Ran listed = run(command + " --goal all");
        EXPECT_EQ(std::ssize(listed.lines()), solutions + 1);
        EXPECT_EQ(listed.json("/status") + listed.json("/count"),
                  "complete" + std::to_string(solutions));
        EXPECT_EQ(run(command).json("/objective"), solutions == 0 ? "null" : std::to_string(best));
    }
}

TEST_F(Mpi, RanksProveTheOptimumOfAConstraintModel) {
    write("ruler.fzn", flatzinc_test::golomb_ruler(9));
    for (const char* strategy : {"auto", "learning", "dfs"}) {
        const support::Ran ran = run(ranks(3) +
                                     "bt-run --problem flatzinc --input ruler.fzn --set "
                                     "params.free=true --format json --strategy " +
                                     strategy);
        EXPECT_EQ(ran.json("/status"), "optimal") << ran.err;
        EXPECT_EQ(ran.json("/objective"), "44");
    }
}

TEST_F(Mpi, TheManualsCommandCounts) {
    const support::Ran ran = run(R"(mpirun() { $SOURCE/tests/cli/mpi-on-loopback "$@"; }; )" +
                                 support::code_blocks("docs/clusters.md", "sh").at(0));
    EXPECT_EQ(ran.out, "instance 1: complete, 9356 solutions\n") << ran.err;
}

TEST_F(Mpi, ASweepIsRefused) {
    const support::Ran ran = run(ranks(2) + "bt-run --problem nqueens --sweep params.n=4,5");
    EXPECT_EQ(ran.status, 2);
    EXPECT_TRUE(holds(ran.err, "error: a cluster takes one input file, and no sweep"));
}

TEST_F(Mpi, RanksThatDifferRefuseToStart) {
    const std::string command = "bt-run --problem sudoku --input ";
    const support::Ran ran = run("printf %081d 0 > a; printf %081d 1 > b; " + ranks(1) + command +
                                 "a : -np 2 " + command + "b");
    EXPECT_EQ(ran.status, 2);
    EXPECT_TRUE(holds(ran.err, "error: rank 1: it differs from rank 0: the input is 81 bytes"));
    EXPECT_TRUE(holds(run("cp $BUILD/lib/bt/plugins/nqueens.so q.so; echo >> q.so; " + ranks(1) +
                          "bt-run --problem nqueens : -np 1 bt-run --problem ./q.so")
                          .err,
                      "the plugin is"));
}

TEST_F(Mpi, AStrategyThatCannotBeSpreadSaysWhichCan) {
    const support::Ran ran = run(ranks(2) + "bt-run --config tsptw.yaml --strategy beam");
    EXPECT_EQ(ran.status, 2);
    EXPECT_TRUE(
        holds(ran.err,
              "'beam' cannot be spread over ranks; use auto, dfs, memoized, improve or learning"));
}

TEST_F(Mpi, TheSlurmScriptRequeuesAfterASignalAndThenResumes) {
    write("srun", "#!/bin/bash\necho \"$@\" > flags; shift 3; exec " + ranks(2) +
                      "timeout --preserve-status --foreground $TERM_AFTER \"$@\"");
    write("scontrol", "#!/bin/sh\necho \"$@\" > requeued");
    write("run.yaml", "problem: nqueens\ngoal: count\nparams: {n: 20}");
    const std::string script =
        "chmod +x srun scontrol; PATH=$PWD:$PATH SLURM_JOB_ID=7 bash "
        "$SOURCE/examples/slurm/resume.sbatch run.yaml";
    run("export TERM_AFTER=4; " + script);
    EXPECT_TRUE(holds(read("flags"), "--mpi=pmix --kill-on-bad-exit "));
    EXPECT_EQ(read("requeued"), "requeue 7\n");
    EXPECT_TRUE(holds(read("bt-7.out"), "stopped by signal"));
    EXPECT_TRUE(holds(run("export TERM_AFTER=100; " + script + " --node-limit 1").err,
                      "resuming from bt-7.ckpt"));
    EXPECT_TRUE(holds(read("bt-7.out"), "stopped by nodes"));
}

// The shell around rank 3 outlives it, so the launcher does not end the job. Rank 3 is no neighbour
// of rank 0.
TEST_F(Mpi, ADeadRankIsNamedAndTheCheckpointStands) {
    const std::string command =
        "bt-run --problem nqueens --set params.n=22 --goal count --threads 1 "
        "--format json --checkpoint c --set checkpoint.every=20ms ";
    write("rank", "case $OMPI_COMM_WORLD_RANK in\n0) " + command +
                      "> out 2> log & echo $! > leader; wait $!; echo $? > status; exit 1;;\n"
                      "3) " +
                      command +
                      "& until test -e c; do sleep 0.01; done; kill -9 $!; "
                      "if [ -n \"$SIGNAL\" ]; then kill $(cat leader); fi; exec sleep 300;;\n"
                      "*) " +
                      command + "; exec sleep 300;;\nesac");
    for (const auto& [setting, status] :
         {std::pair{"BT_RANK_TIMEOUT=2s", "2\n"}, {"SIGNAL=yes", "143\n"}}) {
        run(support::cat("rm -f c; ", setting, " BT_KILL_AFTER=0 ", ranks(4), "sh rank"));
        EXPECT_EQ(read("status"), status);
        EXPECT_TRUE(holds(read("log"), "error: rank 3 has not answered"));
        EXPECT_TRUE(holds(read("out"), R"("status": "feasible")"));
        EXPECT_TRUE(holds(run(command + "--node-limit 1").err, "resuming from c"));
    }
}

TEST_F(Mpi, ACrashIsExplainedThoughMpiReplacesTheHandlers) {
    write("replace.c", R"(#include <signal.h>
        int PMPI_Init_thread(int*, char***, int, int*);
        int MPI_Init_thread(int* count, char*** words, int wanted, int* given) {
            const int status = PMPI_Init_thread(count, words, wanted, given);
            signal(SIGSEGV, SIG_DFL);
            return status;
        })");
    const support::Ran ran =
        run("cc -shared -fPIC -Wl,-z,lazy replace.c -o replace.so; " + ranks(2) +
            "env LD_PRELOAD=./replace.so bt-run --problem extremes --set params.fault=crash");
    EXPECT_TRUE(holds(ran.err, "plugin 'extremes' crashed with SIGSEGV"));
}

// The stand-in aborts as Open MPI does under srun without PMIx.
TEST_F(Mpi, TheHintForSrunComesBeforeMpiCanAbort) {
    write("abort.c", "#include <unistd.h>\nint MPI_Init_thread(void) { _exit(1); }");
    run("cc -shared -fPIC abort.c -o abort.so");
    const auto under_srun = [&](const std::string& pmix) {
        return run(ranks(1) + "env -u OMPI_COMM_WORLD_SIZE " + pmix +
                   " SLURM_STEP_NUM_TASKS=2 LD_PRELOAD=./abort.so sh -c 'SLURM_TASK_PID=$$ exec "
                   "bt-run --problem nqueens'")
            .err;
    };
    EXPECT_TRUE(
        holds(under_srun("-u PMIX_RANK"), "warning: srun started these processes without PMIx"));
    EXPECT_FALSE(holds(under_srun("PMIX_RANK=0"), "--mpi=pmix"));
}

TEST(MachineShare, RanksShareOutTheCoresThatTheyHaveInCommon) {
    const std::vector<unsigned> six{8, 9, 10, 11, 12, 13};
    const std::vector<bt::run::Placement> ranks{
        {"restricted", six},  {"restricted", six}, {"restricted", six}, {"bound", {0, 1, 2}},
        {"bound", {3, 4, 5}}, {"crowded", {0}},    {"crowded", {0}},    {"alone", six}};
    const std::vector<std::pair<unsigned, unsigned>> expected{{3, 2}, {3, 2}, {3, 2}, {2, 3},
                                                              {2, 3}, {2, 1}, {2, 1}, {1, 6}};
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        const bt::system::MachineShare share = bt::run::machine_share_of(rank, ranks);
        EXPECT_EQ(std::pair(share.ranks, share.cores), expected[rank]) << rank;
    }
}

// A report states the memory limit, which the tasks of a node share.
TEST(MachineShare, SlurmsTaskListIsReadForThisNode) {
    const support::Shell shell;
    const auto memory_with = [&](const std::string& variables) {
        return std::stoull(
            shell
                .run(
                    variables +
                    " bt-run --problem nqueens --report r >&2; grep -oP 'memory: \\K[0-9]+(?=B)' r")
                .out);
    };
    const unsigned long long whole = memory_with("");
    unsigned node = 0;
    for (const unsigned tasks : {2U, 2U, 2U, 1U, 12U, 12U, 5U}) {
        EXPECT_EQ(memory_with("SLURM_STEP_TASKS_PER_NODE='2(x3),1,12(x2),5' SLURM_NODEID=" +
                              std::to_string(node++)),
                  whole / tasks);
    }
}

TEST(WithoutALauncher, AChildOfASlurmTaskRunsByItself) {
    const support::Ran ran = support::Shell().run(
        "SLURM_STEP_NUM_TASKS=2 SLURM_TASK_PID=$$ bt-run --problem nqueens --goal count; true");
    EXPECT_TRUE(holds(ran.out, "92 solutions"));
    EXPECT_FALSE(holds(ran.err, "MPI"));
}

TEST(WithoutALauncher, NothingOfMpiIsLoadedAndALauncherWithoutMpiIsAnError) {
    const support::Shell shell;
    EXPECT_EQ(
        shell
            .run("LD_DEBUG=files bt-run --config nqueens.yaml 2>&1 | grep -c -e libmpi -e mpi-link")
            .out,
        "0\n");
    const std::string alone = "mkdir -p bin; cp $BUILD/bin/bt-run bin; PMI_SIZE=2 ";
    const std::string command = "bin/bt-run --problem $BUILD/lib/bt/plugins/nqueens.so";
    EXPECT_TRUE(refused(shell.run(alone + command), "this bt was built without MPI"));
    EXPECT_EQ(shell.run(alone + "BT_MPI=off " + command).status, 0);
}

}  // namespace
