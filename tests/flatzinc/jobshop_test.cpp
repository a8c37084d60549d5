#include <algorithm>
#include <random>

#include "support/solving.hpp"
#include "support/test.hpp"

namespace jobshop_test {
namespace {

using support::cat;
using support::holds;
using support::Ran;
using support::refused;

struct Step {
    std::size_t machine;
    int duration;
};
using Jobs = std::vector<std::vector<Step>>;

Jobs random_jobs(std::mt19937& random) {
    const std::size_t machines = 1 + random() % 3;
    Jobs jobs(1 + random() % 3);
    for (auto& job : jobs) {
        while (job.size() < machines)
            job.push_back({random() % machines, static_cast<int>(random() % 9)});
    }
    return jobs;
}

std::string text_of_jobs(const Jobs& jobs) {
    std::string text = cat(std::to_string(jobs.size()), " ", std::to_string(jobs[0].size()));
    for (const auto& job : jobs) {
        text += '\n';
        for (const auto [machine, duration] : job)
            text += cat(std::to_string(machine), " ", std::to_string(duration), " ");
    }
    return text;
}

// It starts the operations as early as it can, in every order.
int shortest_makespan(const Jobs& jobs) {
    std::vector<std::size_t> order;
    for (std::size_t job = 0; job < jobs.size(); ++job)
        order.insert(order.end(), jobs[0].size(), job);
    int best = 1000;
    do {
        std::vector<int> job_free(jobs.size()), machine_free(jobs[0].size());
        std::vector<std::size_t> done(jobs.size());
        for (const std::size_t job : order) {
            const auto [machine, duration] = jobs[job][done[job]++];
            if (duration != 0)
                job_free[job] = machine_free[machine] =
                    std::max(job_free[job], machine_free[machine]) + duration;
        }
        best = std::min(best, std::ranges::max(job_free));
    } while (std::ranges::next_permutation(order).found);
    return best;
}

class JobShop : public testing::Test, public support::Shell {
protected:
    Ran solve(const std::string& input, const std::string& flags = "") const {
        write("shop.txt", input);
        return run("bt-run --problem jobshop --input shop.txt --format json --log-level warn " +
                   flags);
    }
};

TEST_F(JobShop, TheMakespanIsTheBruteForces) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 30; ++round) {
        const Jobs jobs = random_jobs(random);
        for (const char* strategy : {"auto", "dfs", "learning"}) {
            const support::Answer answer = support::solve({.plugin = "jobshop",
                                                           .strategy = strategy,
                                                           .threads = 1 + round % 2,
                                                           .input = text_of_jobs(jobs)});
            EXPECT_EQ(answer.status, bt::Status::optimal);
            EXPECT_EQ(answer.objective, shortest_makespan(jobs)) << strategy << '\n'
                                                                 << text_of_jobs(jobs);
        }
    }
}

using FlexibleJobs = std::vector<std::vector<std::vector<Step>>>;  // each operation's ways

// It tries every way for each operation from this one on.
int shortest_flexible_makespan(const FlexibleJobs& jobs, Jobs& chosen, std::size_t operation = 0) {
    const std::size_t length = chosen[0].size(), job = operation / length,
                      step = operation % length;
    if (job == jobs.size()) return shortest_makespan(chosen);
    int best = 1000;
    for (const Step way : step < jobs[job].size() ? jobs[job][step] : std::vector<Step>{{0, 0}}) {
        chosen[job][step] = way;
        best = std::min(best, shortest_flexible_makespan(jobs, chosen, operation + 1));
    }
    return best;
}

TEST_F(JobShop, AFlexibleMakespanIsTheBruteForces) {
    std::mt19937 random(2);
    for (unsigned round = 0; round < 30; ++round) {
        FlexibleJobs jobs(2 + random() % 2);
        std::string text = cat(std::to_string(jobs.size()), " 3 1.5");
        for (auto& job : jobs) {
            job.resize(1 + random() % (5 - jobs.size()));
            text += cat("\n", std::to_string(job.size()));
            for (std::vector<Step>& ways : job) {
                ways.resize(1 + random() % 2);
                text += cat(" ", std::to_string(ways.size()));
                for (std::size_t machine = random(); Step & way : ways) {
                    way = {++machine % 3, static_cast<int>(random() % 9)};
                    text += cat(" ", std::to_string(way.machine + round % 2), " ",
                                std::to_string(way.duration));
                }
            }
        }
        Jobs chosen(jobs.size(), std::vector<Step>(3));
        const int best = shortest_flexible_makespan(jobs, chosen);
        for (const char* strategy : {"auto", "dfs", "learning"}) {
            const support::Answer answer =
                support::solve({.plugin = "jobshop", .strategy = strategy, .input = text});
            EXPECT_EQ(answer.status, bt::Status::optimal);
            EXPECT_EQ(answer.objective, best) << strategy << '\n' << text;
        }
    }
}

TEST_F(JobShop, AFlexibleShopIsReadInEachOfItsForms) {
    const std::string shop =
        " --problem jobshop --input $SOURCE/tests/flatzinc/inputs/flexible.fjs";
    EXPECT_EQ(run("bt-run --format json --report r.html" + shop + " | tee out").json("/objective"),
              "9");
    EXPECT_TRUE(holds(run("bt-run verify out" + shop).out, "1 of 1 solutions are valid"));
    EXPECT_TRUE(holds(read("r.html"), "\"M2\""));

    // Only one schedule ends at 5.
    const std::string jobs = "\n2 2 1 2 2 9 1 3 3\n1 2 1 7 2 5\n";
    for (const std::string& input :
         {"2 3 1.67" + jobs, "2\t3\t1,67" + jobs, "2 3" + jobs,
          std::string("2,3,2\r\n2\r\n2,1,2,2,9\r\n1,3,3\r\n1\r\n2,1,7,2,5"),
          std::string("2\n3\n2 1\n2 9 0\n0 0 3\n7 5 0\n")}) {
        const Ran ran = solve(input);
        EXPECT_EQ(ran.json("/solution/data"),
                  R"({"machines":[[1,3],[2,-1]],"starts":[[0,2],[0,5]]})")
            << input << ran.err;
    }
    EXPECT_TRUE(holds(solve("2 3\n2 2 0 2 1 9 1 2 3\n1 2 0 7 1 5", "--format text").out,
                      "job 1: M0 0-2, M2 2-5\njob 2: M1 0-5"));
}

TEST_F(JobShop, AShopThatMayOrMayNotBeFlexibleIsNotGuessed) {
    const std::string shop = "2 2\n1 1 2 3\n1 1 2 4\n";
    EXPECT_TRUE(refused(solve(shop),
                        "shop.txt:2: the numbers from here on could be the jobs of a flexible"));
    EXPECT_EQ(solve(shop, "--set params.layout=flexible").json("/objective"), "7");
    EXPECT_EQ(solve(shop, "--set params.layout=pairs").json("/objective"), "8");
}

// Only one schedule ends at 9.
TEST_F(JobShop, AFileAsPeopleSaveItGivesEachJobsStarts) {
    for (const char* input :
         {"2 2\n0 2 1 3\n0 3 1 4\n", "# ours\r\n2 2\r\n\r\n0,2,1,3 # first\r\n0;3;1;4",
          "\xef\xbb\xbf"
          "2\t2\n1 2 2 3\n1 3\n2 4\n",
          " instance x\n +++\n Our 2x2 shop (table 1)\n 2 2\n0 2 1 3\n0 3 1 4\n +++ EOF +++\n"}) {
        const Ran ran = solve(input);
        ASSERT_EQ(ran.lines().size(), 1U) << ran.err;
        EXPECT_EQ(ran.json("/objective"), "9");
        EXPECT_EQ(ran.json("/solution/data/starts"), "[[0,2],[2,5]]");
    }
    const Ran two = solve("1 1\n0 4\n+++\n1 2\n0 1 1 2\n");
    EXPECT_EQ(two.json("/objective", 0) + two.json("/objective", 1), "43");
}

// Read as times and then machines, its optimum is 16; read as pairs, 15.
TEST_F(JobShop, TwoMatricesAreNeverReadAsPairs) {
    const std::string times = "4 3 2 4\n1 4 3 2\n3 2 4 4\n";
    const std::string machines = "1 2 3 4\n2 1 4 3\n4 3 1 2\n";
    const Ran ran = solve("3 4\n" + times + machines);
    EXPECT_TRUE(
        refused(ran, "shop.txt:2: the numbers from here on could be 'machine duration' pairs"));
    EXPECT_TRUE(holds(ran.err, "a matrix of times and then one of machines"));
    EXPECT_EQ(
        solve("3 4\n" + times + machines, "--set params.layout=times-first").json("/objective"),
        "16");
    EXPECT_EQ(
        solve("3 4\n" + machines + times, "--set params.layout=machines-first").json("/objective"),
        "16");
    EXPECT_EQ(solve("3 4\n" + times + machines, "--set params.layout=pairs").json("/objective"),
              "15");
    // Only one layout fits each of these.
    for (const char* input : {"2 2\n20 30\n30 40\n0 1\n0 1\n", "2 2\n20 0 30 1\n30 0 40 1\n"})
        EXPECT_EQ(solve(input).json("/objective"), "90");
}

// The durations add up to 4, so the job of one operation can start at 0, 1, 2 or 3.
TEST_F(JobShop, AShortJobAddsNoSchedulesOfItsOwn) {
    const std::string shop = "2 3\n0 1\n1 1 2 2\n";
    // The other job has 3 schedules: it starts at 0 and 1, at 0 and 2, or at 1 and 2.
    EXPECT_EQ(solve(shop, "--goal count --set params.layout=short-jobs").json("/count"), "12");
    EXPECT_TRUE(holds(solve(shop, "--format text --set params.layout=short-jobs").out,
                      "\njob 2: M1 0-1, M2 1-3\n"));
}

// The limit may fall at any moment after the first schedule.
TEST_F(JobShop, ALimitLeavesTheBestScheduleOfALargeShop) {
    const std::string shop =
        " --problem jobshop --input $SOURCE/tests/flatzinc/inputs/jobshop-200x5.txt";
    for (const char* limit : {"--time-limit 3", "--time-limit 1.5", "--solution-limit 1"}) {
        const Ran ran = run(support::cat("bt-run --verbose --threads 1 --format json ", limit, shop,
                                         " | tee out; exit ${PIPESTATUS[0]}"));
        ASSERT_EQ(ran.status, 0) << ran.err;
        if (ran.json("/status") == "unknown") {
            EXPECT_FALSE(holds(ran.err, "better solution"));
            continue;
        }
        EXPECT_EQ(ran.json("/solution/path") + ran.json("/solution/choices"), "nullnull");
        EXPECT_TRUE(holds(run("bt-run verify out" + shop).out, "1 of 1 solutions are valid"));
    }
    const Ran kept =
        run("bt-run --config jobshop.yaml --keep optimal --time-limit 3 > out; s=$?; tail -1 "
            "out; exit $s");
    EXPECT_EQ(kept.status, 0);
    EXPECT_TRUE(holds(kept.out, "objective 148"));
}

// Printing them takes longer than the grace period, and is no sign of a plugin that hangs.
TEST_F(JobShop, EveryTieThatWasKeptIsPrintedAfterASignal) {
    const Ran ran =
        run("timeout --foreground --preserve-status -s INT 1.5 bt-run --config jobshop.yaml --keep "
            "optimal --strategy dfs "
            "--set limits.grace=0.5 --output out; echo $?; tail -1 out");
    EXPECT_TRUE(ran.out.starts_with("130\ninstance 1: feasible, objective")) << ran.out << ran.err;
}

TEST_F(JobShop, EachFaultNamesItsLine) {
    for (const auto& [input, cause] : std::vector<std::pair<std::string, std::string>>{
             {"words\n", ":1: expected the numbers of jobs and of machines"},
             {"2 2 7 7\n", ":1: expected the numbers of jobs and of machines"},
             {"2 2 1\n1 1 1 4\n", ":2: the file ends before the end of job 2 of 2"},
             {"2 2 1\n2 1 1 4\n1 1 2 3 9\n", ":2: the counts of job 1 call for 7 numbers"},
             {"1 2 1\n1 3 1 4 2 5 1 1\n", ":2: the number of machines for operation 1 of job 1"},
             {"1 2 2\n1 2 1 4 1 5\n", ":2: operation 1 of job 1 lists machine 1 twice"},
             {"1 2 2\n1 2 0 4 2 5\n", ":2: there are 2 machines, but the jobs use both"},
             {"1 2 1\n1 1 1 4\n1 1 2 4\n", ":3: there are more jobs than the 1"},
             {"1\n3\n1\n0 0 0\n", ":4: no machine has a time for an operation of job 1"},
             {"2 2\n0 2 1 3\n", ":2: the file ends before job 2 of 2"},
             {"2 2\n0 2 1\n0 3 1 4\n", ":2: job 1 has 3 numbers"},
             {"1 2\n0 2 1 3 0 4\n", ":2: job 1 has 6 numbers"},
             {"1 2\n0 2 1 3\n0 3 1 4\n", ":3: there are more jobs than the 1"},
             {"1 2\n0 2 3 3\n", ":2: a machine is '3'"},
             {"1 2\n0 2 2 3\n", ":2: there are 2 machines, but the jobs use both"},
             {"1 2\n0 2.5 1 3\n", ":2: a duration is '2.5'"},
             {"1 2\n0 -2 1 3\n", ":2: a duration is '-2'"},
             {"99999 99999\n", ":1: the number of machines"},
         })
        EXPECT_TRUE(refused(solve(input, "--log-level error"), "shop.txt" + cause));
}

TEST_F(JobShop, TheShippedShopPassesCheckAndHasAGanttChart) {
    const Ran ran =
        run("bt-run check --config jobshop.yaml --time-limit 0.5 && bt-run --config jobshop.yaml "
            "--report r.html");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_TRUE(holds(ran.out, "optimal"));
    EXPECT_TRUE(holds(read("r.html"), "\"M4\""));
}

TEST(WideJobShop, NoResultContradictsAPublishedOptimum) {
    const auto folder = support::data_folder("jobshop");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        const support::Answer answer =
            support::solve({.plugin = "jobshop",
                            .strategy = "auto",
                            .limits = {.time = std::chrono::seconds(5)},
                            .input = support::read_file(*folder / row[0])});
        EXPECT_GE(answer.objective, std::stoll(row[1])) << row[0];
        EXPECT_LE(answer.bound, std::stoll(row[1])) << row[0];
    }
}

}  // namespace
}  // namespace jobshop_test
