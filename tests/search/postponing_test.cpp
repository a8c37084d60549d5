#include <algorithm>
#include <array>
#include <climits>

#include "search/improve/annealing/annealer.hpp"
#include "support/idle_job.hpp"
#include "support/test.hpp"

namespace postponing_test {

struct Shop {
    struct Operation {
        std::size_t machine;
        int time;
    };
    std::vector<std::vector<Operation>> jobs;

    Shop(std::size_t size, std::size_t machines, bt::Random& random) : jobs(size) {
        for (std::vector<Operation>& job : jobs) {
            for (std::size_t machine = 0; machine < machines; ++machine) {
                job.push_back({machine, 1 + static_cast<int>(random.below(99))});
                std::swap(job.back(), job[random.below(job.size())]);
            }
        }
    }

    std::string text() const {
        std::string text = std::to_string(jobs.size()) + ' ' + std::to_string(jobs[0].size());
        for (const std::vector<Operation>& job : jobs) {
            text += '\n';
            for (const auto [machine, time] : job)
                text += std::to_string(machine) + ' ' + std::to_string(time) + ' ';
        }
        return text;
    }

    // Over every order in which the jobs could take their turns.
    int shortest() const {
        std::vector<std::size_t> turns;
        for (std::size_t job = 0; job < jobs.size(); ++job)
            turns.insert(turns.end(), jobs[job].size(), job);
        int least = INT_MAX;
        for (bool more = true; more; more = std::ranges::next_permutation(turns).found) {
            std::array<std::size_t, 3> done{};
            std::array<int, 3> job_clock{};
            std::array<int, 4> machine_clock{};
            for (const std::size_t job : turns) {
                const auto [machine, time] = jobs[job][done[job]++];
                job_clock[job] = machine_clock[machine] =
                    std::max(job_clock[job], machine_clock[machine]) + time;
            }
            least = std::min(least, std::ranges::max(job_clock));
        }
        return least;
    }
};

struct Bench {
    Bench(const std::string& plugin, const std::string& input) : idle(plugin, input, 1) {}

    support::IdleJob idle;
    bt::search::ProvingContext context{idle.job};
    bt::search::NodeLease lease{context};
    bt::search::PathTrial trial{context, bt::host::IdKind::bytes, lease};
};

TEST(Successors, AreTheNextOperationsOfTheSameJob) {
    bt::Random random(1, 0);
    Bench bench("plain_jobshop", Shop(8, 8, random).text());
    ASSERT_TRUE(bench.trial.load_greedy());
    const bt::search::Successors successors(bench.context, bench.trial, random);
    int right = 0;
    for (std::uint64_t job = 0; job < 8; ++job) {
        for (std::uint64_t step = 0; step < 7; ++step)
            right += successors.of(job | step << 8) == (job | (step + 1) << 8) ? 1 : 0;
    }
    // They are guessed from a sample.
    EXPECT_GE(right, 45) << "of 56";
}

TEST(Successors, AreUnknownWhereAnyOrderIsAllowed) {
    std::string tour = "6\n";
    for (int row = 0; row < 6; ++row) tour += "1 1 1 1 1 1\n";
    for (int stop = 0; stop < 6; ++stop) tour += "0 100\n";
    support::IdleJob idle("tsptw", tour, 1);
    bt::search::ProvingContext context(idle.job);
    bt::search::NodeLease lease(context);
    bt::search::PathTrial trial(context, bt::host::IdKind::own, lease);
    bt::Random random(1, 0);
    ASSERT_TRUE(trial.load_greedy());
    EXPECT_FALSE(bt::search::Successors(context, trial, random).are_known());
}

TEST(Postponing, AloneTurnsMostGreedySchedulesIntoTheShortest) {
    int at_first = 0;
    int at_last = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        bt::Random random(seed, 0);
        const Shop shop(3, 4, random);
        const int shortest = shop.shortest();
        Bench bench("plain_jobshop", shop.text());
        bt::search::PathTrial& trial = bench.trial;
        ASSERT_TRUE(trial.load_greedy());
        bt::search::Annealer annealer(bench.context.model, trial, random,
                                      bt::search::Successors(bench.context, trial, random));
        bt::Gain best = trial.gain();
        at_first += best == -shortest ? 1 : 0;
        for (int move = 0; move < 2000; ++move) {
            if (!annealer.step(0.3)) continue;
            ASSERT_EQ(trial.confirm(trial.steps()).value().gain, trial.gain());
            best = std::max(best, trial.gain());
        }
        EXPECT_LE(best, -shortest);
        at_last += best == -shortest ? 1 : 0;
    }
    EXPECT_LE(at_first, 6);
    EXPECT_GE(at_last, 11);
}

}  // namespace postponing_test
