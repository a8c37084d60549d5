// Clause learning as a user runs it: across resumes, on threads, and from a start.
#include "flatzinc/ruler.hpp"
#include "support/test.hpp"

namespace flatzinc_test {
namespace {

class LearningRuns : public testing::Test, public support::Shell {
protected:
    const std::string solve =
        "bt-run --problem flatzinc --input ruler.fzn --set params.free=true --format json "
        "--log-level warn ";
};

// No one run is long enough for the proof, so it needs the clauses of those before.
TEST_F(LearningRuns, ShortRunsAddUpToAProof) {
    write("ruler.fzn", golomb_ruler(8));
    const std::string short_run = solve + "--strategy learning --threads 1 --node-limit 600 ";
    run(solve + "> best");
    EXPECT_EQ(run(short_run + "--start best").json("/status"), "feasible");
    const support::Ran last =
        run("for i in $(seq 200); do " + short_run +
            "--checkpoint c > last; grep -q optimal last && break; done; cat last");
    EXPECT_EQ(last.json("/status"), "optimal");
    EXPECT_EQ(last.json("/objective"), "34");
}

TEST_F(LearningRuns, ThreadsProveTheOptimumAndCountTheirConflicts) {
    write("ruler.fzn", golomb_ruler(9));
    for (const char* flags : {"--strategy learning --threads 3", "--threads 2"}) {
        const support::Ran ran = run(solve + flags);
        EXPECT_EQ(ran.json("/status"), "optimal");
        EXPECT_EQ(ran.json("/objective"), "44");
        for (const char* name : {"propagations", "conflicts", "restarts", "clauses"})
            EXPECT_GT(std::stoll(ran.json(support::cat("/stats/", name))), 0) << name;
    }
}

// A new first variable shifts every position, so only the names of the variables still hold.
TEST_F(LearningRuns, AStartSurvivesAChangeToTheModel) {
    write("ruler.fzn", golomb_ruler(9));
    run(solve + "> best");
    write("ruler.fzn", "var 1..5: extra :: output_var;\n" + golomb_ruler(9));
    EXPECT_NE(run(solve + "--goal first").json("/objective"), "44");
    EXPECT_EQ(run(solve + "--goal first --start best").json("/objective"), "44");
}

}  // namespace
}  // namespace flatzinc_test
