// Several objectives and conflicts under bt-run. The one shortest ruler with 8 marks is known to be
// 0 1 4 9 15 22 32 34, and its mirror image begins 0 2 12.
#include "support/test.hpp"

namespace {

using support::holds;

class Priorities : public testing::Test, public support::Shell {
protected:
    static void expect_optimum(const support::Ran& ran) {
        EXPECT_EQ(ran.json("/status"), "optimal") << ran.err;
        EXPECT_EQ(ran.json("/objective") + ' ' + ran.json("/bound"), "34 34");
        for (const std::string list : {"/objectives", "/bounds"})
            EXPECT_TRUE(ran.json(list + "/0") == "34" && std::stod(ran.json(list + "/1")) == 1 &&
                        ran.json(list + "/2") == "12")
                << ran.out;
    }

    const std::string ruler = "bt-run --problem ranked_ruler ";
};

TEST_F(Priorities, TextAndJsonGiveEachObjective) {
    EXPECT_TRUE(holds(run(ruler).out, "optimal, objective 34 then 1.0 then 12\n"));
    expect_optimum(run(ruler + "--format json --threads 3 --report r.html | tee out"));
    EXPECT_EQ(run("bt-run verify --problem ranked_ruler out").status, 0);
}

TEST_F(Priorities, ACheckpointHoldsTheStageThatWasReached) {
    const std::string sitting =
        ruler + "--format json --threads 1 --strategy dfs --checkpoint c --node-limit 1000";
    int in_a_later_stage = 0;
    support::Ran ran = run(sitting);
    for (int sittings = 0; ran.json("/stopped_by") == "nodes" && sittings < 200; ++sittings) {
        const bool is_first_proved = ran.json("/bounds/0") == "34";
        ran = run(sitting);
        if (!is_first_proved) continue;
        ++in_a_later_stage;
        EXPECT_EQ(ran.json("/bounds/0") + ' ' + ran.json("/objective"), "34 34");
    }
    EXPECT_GT(in_a_later_stage, 0);
    expect_optimum(ran);
    const support::Ran again = run(sitting);
    expect_optimum(again);
    EXPECT_EQ(again.json("/stats/nodes"), ran.json("/stats/nodes"));
}

TEST_F(Priorities, RanksSearchEachStageTogether) {
    const std::string ranks = "$SOURCE/tests/cli/mpi-on-loopback -np 3 ";
    if (!exists(support::build_folder() / "lib/bt/mpi-link.so") || run(ranks + "true").status == 77)
        GTEST_SKIP() << "there is no MPI, or no network namespace to run it in";
    for (const char* strategy : {"auto", "dfs"})
        expect_optimum(run(ranks + ruler + "--format json --threads 1 --strategy " + strategy));
}

TEST_F(Priorities, WhatNeedsOneObjectiveIsRefusedByName) {
    for (const std::string key : {"keep", "cutoff", "limits.target", "limits.gap"}) {
        const support::Ran ran =
            run(support::cat(ruler, "--set ", key, key == "limits.gap" ? "=1%" : "=1"));
        EXPECT_EQ(ran.status, 2);
        EXPECT_TRUE(holds(ran.err, key) && holds(ran.err, "one objective")) << ran.err;
    }
}

TEST_F(Priorities, AConflictIsDataInJson) {
    const std::string command = ruler + "--format json --set params.short=true ";
    EXPECT_EQ(run(command).json("/conflict"),
              R"({"assumptions":[1],"labels":[],"minimal":true,"unlabelled":[]})");
    EXPECT_EQ(run(command + "--set params.explain=true").json("/conflict/labels"),
              R"(["order","distances"])");
}

}  // namespace
