// A report never changes a result or an exit status.
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;
using support::Ran;

class ReportBudget : public testing::Test, public support::Shell {
protected:
    // The peak, in MiB, of the command and of any process that it starts.
    int peak_of(const std::string& command) const {
        write("peak.py", R"(import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024))");
        return std::stoi(run("python3 peak.py " + command).out);
    }
};

TEST_F(ReportBudget, ADrawingThatFailsCostsOnlyThePictures) {
    for (const std::string fault : {"throw", "crash", "hang", "allocate"}) {
        const std::string command =
            "bt-run --problem bad_drawing --goal all --format json --memory-limit 50MiB --report "
            "r.html --set params.fault=" +
            fault;
        const Ran ran = run(command);
        EXPECT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(ran.json("/count"), "8");
        EXPECT_TRUE(holds(read("r.html"), R"("cutShort": true)"));
        EXPECT_TRUE(holds(read("r.html"), R"("verdict": "complete, 8 solutions")"));
        EXPECT_LE(peak_of(command), 50 * 115 / 100 + 20);
    }
}

TEST_F(ReportBudget, AReportThatCannotBeWrittenLeavesTheExitStatus) {
    const Ran ran = run("bt-run --problem nqueens --goal count --report /dev/full");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.out, "complete, 92 solutions\n");
    EXPECT_TRUE(holds(ran.err, "error: the report was not written: /dev/full"));
}

TEST_F(ReportBudget, TheSearchIsTheSameNodeForNode) {
    for (const std::string search :
         {"--problem nqueens --set params.n=14 --goal count --node-limit 5000",
          "--config pentominoes.yaml --goal count --node-limit 50000", "--config clique.yaml",
          "--config tsptw.yaml", "--config knapsack.yaml --strategy dfs"}) {
        const std::string command = "bt-run --format json --threads 1 " + search;
        const Ran plain = run(command);
        const Ran reported = run(command + " --report r.html");
        for (const char* field :
             {"/status", "/count", "/bound", "/solution", "/stats/nodes", "/stats/kernel"})
            EXPECT_EQ(reported.json(field), plain.json(field)) << search;
    }
}

TEST_F(ReportBudget, ADeepCliqueAndALargeAssignmentKeepTheirAnswersAndTheirMemory) {
    run("awk 'BEGIN {for (a = 1; a < 2000; ++a) for (b = 0; b < a; ++b) print a, b}' > complete\n"
        "awk 'BEGIN {for (i = 0; i < 400; ++i) printf \"r%d c%d \", i, i; print \"\"; "
        "for (i = 0; i < 160000; ++i) printf \"r%d c%d\\n\", i / 400, i % 400}' > assignment");
    for (const auto& [problem, verdict] :
         {std::pair{"clique --input complete", "optimal, objective 2000"},
          {"exact-cover --input assignment", "feasible"}}) {
        EXPECT_LE(peak_of(cat("bt-run --memory-limit 100MiB --threads 1 --report r.html --problem ",
                              problem)),
                  135);
        EXPECT_TRUE(holds(read("r.html"), cat(R"("verdict": ")", verdict, '"')));
    }
}

}  // namespace
