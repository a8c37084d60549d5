#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "problems/optimising.hpp"
#include "support/test.hpp"

namespace {

using optimising::numbers_in;
using support::refused;

struct Driven {
    bool on_time = true;
    double travel = 0;
    std::vector<double> arrivals;
};

// `file` is the numbers of an input file.
Driven drive(const std::vector<double>& file, const std::vector<double>& tour) {
    const auto size = static_cast<std::size_t>(file[0]);
    Driven driven;
    double time = file.at(1 + size * size);  // when the depot opens
    driven.arrivals.push_back(time);
    for (std::size_t stop = 1; stop < tour.size(); ++stop) {
        const auto from = static_cast<std::size_t>(tour[stop - 1]);
        const auto to = static_cast<std::size_t>(tour[stop]);
        const double arc = from == to ? 0 : file.at(1 + from * size + to);
        driven.travel += arc;
        driven.arrivals.push_back(time += arc);
        driven.on_time &= time <= file.at(2 + size * size + 2 * to) + 1e-9;
        time = std::max(time, file.at(1 + size * size + 2 * to));
    }
    return driven;
}

TEST(Tsptw, SeededInstancesMatchTheBruteForce) {
    int without_a_tour = 0;
    for (unsigned seed = 0; seed < 70; ++seed) {
        std::mt19937 random(seed);
        const std::size_t size = 1 + seed % 8;
        std::string input = std::to_string(size);
        for (std::size_t cell = 0; cell < size * size; ++cell)
            input += (cell % size == 0 ? '\n' : ' ') +
                     std::to_string(random() % 3 == 0 ? random() % 40 : random() % 6);
        for (std::size_t node = 0; node < size; ++node) {
            const std::uint64_t opens = node == 0 ? (seed % 3 == 0 ? seed % 20 : 0) : random() % 30;
            input += '\n' + std::to_string(opens) + ' ' +
                     std::to_string(opens + (node == 0 ? 30 : 0) + random() % (10 + 2 * seed));
        }
        const std::vector<double> file = numbers_in(input);
        std::vector<double> tour(size + 1);
        std::iota(tour.begin(), tour.end() - 1, 0);
        std::optional<std::int64_t> travel;
        std::optional<std::int64_t> makespan;
        do {
            const Driven driven = drive(file, tour);
            if (!driven.on_time) continue;
            travel = std::min(travel.value_or(INT64_MAX), static_cast<std::int64_t>(driven.travel));
            makespan = std::min(makespan.value_or(INT64_MAX),
                                static_cast<std::int64_t>(driven.arrivals.back()));
        } while (std::next_permutation(tour.begin() + 1, tour.end() - 1));
        without_a_tour += travel ? 0 : 1;
        optimising::expect_optimum({.plugin = "tsptw", .input = input}, travel);
        optimising::expect_optimum(
            {.plugin = "tsptw", .params = {{"objective", "makespan"}}, .input = input}, makespan);
    }
    EXPECT_GT(without_a_tour, 3);
    EXPECT_LT(without_a_tour, 35);
}

// The only tour on time goes round in order, one unit a step.
TEST(Tsptw, TheLargestInstanceIsSolved) {
    std::string input = "256";
    for (int cell = 0; cell < 256 * 256; ++cell) input += cell % 256 == 0 ? "\n1" : " 1";
    for (int node = 0; node < 256; ++node) input += "\n0 " + std::to_string(node == 0 ? 256 : node);
    EXPECT_EQ(support::solve({.plugin = "tsptw", .strategy = "auto", .input = input}).objective,
              256);
}

TEST(Tsptw, TheTourLeavesWhenTheDepotOpens) {
    const support::Shell shell;
    const auto with_deadline = [&](const std::string& time) {
        shell.write("in", "4\n0 20 15 30\n20 0 10 12\n15 10 0 25\n30 12 25 0\n540 900\n540 " +
                              time + "\n540 700\n540 700\n");
        return shell.run("bt-run --problem tsptw --input in --format json --verbose");
    };
    // Node 1 is 20 from the depot. To be there by 560 the tour must go there first.
    EXPECT_EQ(with_deadline("550").json("/status"), "infeasible");
    const support::Ran ran = with_deadline("560");
    EXPECT_EQ(ran.json("/solution/data"),
              R"({"arrivals":[540,560,572,597,612],"tour":[0,1,3,2,0]})");
    EXPECT_TRUE(support::holds(ran.err, "the tour leaves node 0 when it opens"));
    // So a checkpoint of tours that leave at 0 cannot resume.
    EXPECT_EQ(ran.json("/model"), "late-start-64");
}

TEST(Tsptw, WhatIsGuessedOrIgnoredIsSaid) {
    const support::Shell shell;
    const auto log_of = [&](const std::string& text) {
        shell.write("in", text);
        return shell.run("bt-run --problem tsptw --input in --verbose").err;
    };
    EXPECT_TRUE(support::holds(log_of("2\n0 1\n1 0\n0 1.440\n0 900\n"),
                               "error: in:4: '1.440' is ambiguous"));
    EXPECT_FALSE(support::holds(log_of("2\n0 0.5\n1 0\n0 1.440\n0 900\n"), "warning"));
    EXPECT_TRUE(support::holds(log_of("2\n0 1\n1 7\n0 9\n0 9\n"), "to itself are ignored"));
}

// The way out takes a little longer than the deadline allows: as a number, and as the root of 2.
TEST(Tsptw, RoundingNeverAdmitsALateTour) {
    const support::Shell shell;
    const std::string command = "bt-run --problem tsptw --input in --log-level warn ";
    for (const char* text : {"2\n0 14.142135623730951\n1 0\n0 99\n0 14.14213562373095\n",
                             "\n\nx y ready due\n0 0 0 99\n1 1 0 1.4142\n"}) {
        shell.write("in", text);
        for (const char* format : {"text", "json", "csv"}) {
            const support::Ran ran = shell.run(command + "--format " + format);
            EXPECT_TRUE(refused(ran, "in:5: a tour reaches node 1"));
            EXPECT_FALSE(support::holds(ran.out, "optimal"));
        }
        EXPECT_TRUE(support::holds(shell.run(command + "--set params.accept_rounding=true").out,
                                   "optimal"));
    }
    shell.write("in", "2\n0 14.142135623730951\n1 0\n0 99\n0 14.142135623730951\n");
    EXPECT_TRUE(support::holds(shell.run(command).out, "optimal"));
    EXPECT_TRUE(refused(shell.run(command + "--goal count"), "in:2: a time here must be rounded"));
}

TEST(Tsptw, BadFilesAreRefusedWithTheirLine) {
    const support::Shell shell;
    const auto with = [&](const std::string& text) {
        shell.write("in", text);
        return shell.run("bt-run --problem tsptw --input in");
    };
    EXPECT_TRUE(refused(with("257\n"), "in:1: the number of nodes is '257'"));
    EXPECT_TRUE(refused(with("2\n0\n1 0\n0 9\n0 9\n"),
                        "in:2: node 0's row of travel times needs 2 numbers"));
    EXPECT_TRUE(refused(with("2\n0 1\n1 0\n0 9\n"), "in:4: the file ends here"));
    EXPECT_TRUE(
        refused(with("2\n0 1\n1 0\n0 9\n5 4\n"), "in:5: node 1's window closes before it opens"));
    EXPECT_TRUE(refused(with("2\n0 x\n"), "in:2: a time is 'x'"));
}

double travel_of(const std::string& input, const support::Ran& ran, int /*instance*/) {
    const std::vector<double> file = numbers_in(input);
    const std::vector<double> tour = numbers_in(ran.json("/solution/data/tour"));
    EXPECT_EQ(tour.size(), file[0] + 1);
    EXPECT_EQ(std::set(tour.begin(), tour.end()).size(), file[0]);
    EXPECT_TRUE(tour.front() == 0 && tour.back() == 0);
    const Driven driven = drive(file, tour);
    EXPECT_TRUE(driven.on_time);
    EXPECT_TRUE(std::ranges::equal(driven.arrivals, numbers_in(ran.json("/solution/data/arrivals")),
                                   [](double a, double b) { return std::abs(a - b) < 1e-6; }));
    return driven.travel;
}

const optimising::Family tsptw_family{"tsptw", 0.005, true,
                                      [](const std::string& file) {
                                          return !file.starts_with("AFG") &&
                                                 !file.starts_with("Gendreau");
                                      },
                                      travel_of};

TEST(Tsptw, NothingFalseIsSaidOfThePublicInstances) {
    expect_published_values(tsptw_family, false);
}
TEST(WideTsptw, ThePublicInstancesAreProved) { expect_published_values(tsptw_family, true); }

TEST(WideTsptw, PublishedMakespansMatch) {
    const auto folder = support::data_folder("tsptw");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        if (row[3].empty()) continue;
        const support::Ran ran = support::Shell().run(
            "bt-run --problem tsptw --set params.objective=makespan --time-limit 60s --format json "
            "--input '" +
            (*folder / row[0]).string() + "'");
        EXPECT_NEAR(std::stod(ran.json("/objective")), std::stod(row[3]), 0.005) << row[0];
    }
}

}  // namespace
