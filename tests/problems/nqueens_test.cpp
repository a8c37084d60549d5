#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "support/solving.hpp"
#include "support/test.hpp"

namespace {

using bt::Goal;

// OEIS A000170
constexpr std::array<std::uint64_t, 18> published{
    1,   1,   0,    0,     2,     10,     4,       40,       92,
    352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104};

support::Search queens(std::size_t n, Goal goal) {
    return {.plugin = "nqueens", .params = {{"n", std::to_string(n)}}, .goal = goal};
}

TEST(Queens, CountsArePublishedOnesAtEveryLevelAndThreadCount) {
    for (std::size_t n = 1; n <= 13; ++n) {
        support::Search search = queens(n, Goal::count);
        search.pacing.lanes = false;
        const bt::Statistics by_dive = solve(search).statistics;
        search.pacing = {.alone_for = {}};
        for (const auto cpu : support::cpu_levels()) {
            for (const unsigned threads : {1U, 2U, 7U}) {
                search.cpu = cpu;
                search.threads = threads;
                SCOPED_TRACE(describe(search));
                const support::Answer answer = solve(search);
                EXPECT_EQ(answer.status, bt::Status::complete);
                EXPECT_EQ(answer.count, std::to_string(published.at(n)));
                EXPECT_EQ(answer.statistics.nodes, by_dive.nodes);
                EXPECT_EQ(answer.statistics.depth, by_dive.depth);
            }
        }
    }
}

TEST(Queens, CountsAreTheSameWithoutSymmetry) {
    for (std::size_t n = 1; n <= 11; ++n) {
        support::Search search = queens(n, Goal::count);
        search.params["symmetry"] = "false";
        EXPECT_EQ(solve(search).count, std::to_string(published.at(n)));
    }
}

TEST(Queens, LanesPassOverEmptySubtreesAndChangeNothingElse) {
    for (const auto& [n, goal] :
         {std::pair{16U, Goal::first}, {14U, Goal::first}, {9U, Goal::all}, {3U, Goal::all}}) {
        support::Search search = queens(n, goal);
        const support::Answer in_lanes = solve(search);
        search.pacing.lanes = false;
        const support::Answer by_dive = solve(search);
        EXPECT_EQ(in_lanes.path, by_dive.path);
        EXPECT_EQ(in_lanes.listed, by_dive.listed);
        EXPECT_EQ(in_lanes.statistics.nodes, by_dive.statistics.nodes);
    }
}

TEST(Queens, AllListsEveryBoardInRowByRowOrder) {
    std::vector<std::string> boards;
    std::array<int, 8> columns{};
    std::iota(columns.begin(), columns.end(), 1);
    do {
        bool safe = true;
        std::string board;
        for (std::size_t row = 0; row < 8; ++row) {
            for (std::size_t above = 0; above < row; ++above)
                safe &= std::abs(columns[row] - columns[above]) != static_cast<int>(row - above);
            board += (row == 0 ? '[' : ',') + std::to_string(columns[row]);
        }
        if (safe) boards.push_back(board + ']');
    } while (std::ranges::next_permutation(columns).found);

    const support::Ran ran =
        support::Shell().run("bt-run --problem nqueens --goal all --threads 1 --format json");
    ASSERT_EQ(boards.size(), 92U);
    ASSERT_EQ(ran.lines().size(), 93U);
    for (int line = 0; line < 92; ++line)
        EXPECT_EQ(ran.json("/solution/data/columns", line), boards[static_cast<std::size_t>(line)]);
    EXPECT_EQ(ran.json("/count"), "92");
}

TEST(Queens, TheShippedConfigDrawsBothBoards) {
    EXPECT_EQ(support::Shell().run("bt-run --config nqueens.yaml --threads 1").out,
              "  1 2 3 4\n1 . Q . #\n2 # . # Q\n3 Q # . #\n4 # . Q .\n\n"
              "  1 2 3 4\n1 . # Q #\n2 Q . # .\n3 . # . Q\n4 # Q # .\n\n"
              "complete, 2 solutions\n");
}

TEST(Queens, TheWidestBoardCountsUntilItsLimit) {
    support::Search search = queens(32, Goal::count);
    search.limits.nodes = 1'000'000;
    const support::Answer answer = solve(search);
    EXPECT_EQ(answer.stopped_by, bt::Stop::nodes);
    EXPECT_EQ(answer.statistics.nodes, 1'000'000U);
}

TEST(Queens, AFirstBoardOfAnySizeIsValid) {
    for (const std::size_t n : {4U, 16U, 17U, 33U, 88U, 90U, 106U, 255U, 1000U}) {
        for (const std::string strategy : {"auto", "restarts"}) {
            const support::Ran ran = support::Shell().run(
                "bt-run --problem nqueens --format json --set params.n=" + std::to_string(n) +
                " --strategy " + strategy);
            const std::string list = ran.json("/solution/data/columns");
            const auto columns = support::split(list.substr(1, list.size() - 2), ',');
            std::array<std::set<std::size_t>, 3> lines;
            for (std::size_t row = 0; row < columns.size(); ++row) {
                const std::size_t column = std::stoul(columns[row]);
                ASSERT_LT(column - 1, n);
                for (std::size_t slope = 0; slope < 3; ++slope)
                    lines[slope].insert(column + slope * row - row);
            }
            for (const auto& distinct : lines) EXPECT_EQ(distinct.size(), n) << strategy;
        }
    }
    for (const std::size_t n : {2U, 3U}) {
        support::Search search = queens(n, Goal::first);
        search.strategy = "restarts";
        EXPECT_EQ(solve(search).status, bt::Status::infeasible);
    }
}

TEST(Queens, ASeedRepeatsItsBoardAndAWideBoardIsAList) {
    const auto board = [](const std::string& seed) {
        return support::Shell()
            .run(
                "bt-run --problem nqueens --set params.n=40 --strategy restarts --threads 1 --set "
                "seed=" +
                seed)
            .out;
    };
    EXPECT_EQ(board("7"), board("7"));
    EXPECT_NE(board("7"), board("8"));
    EXPECT_EQ(support::split(board("7"), '\n').size(), 4U);
    EXPECT_EQ(support::Shell()
                  .run("bt-run check --problem nqueens --set params.n=40 --time-limit 500ms")
                  .status,
              0);
}

// A refactoring should leave these alone. They say nothing of correctness.
TEST(Queens, NodeCountsDoNotDrift) {
    EXPECT_EQ(solve(queens(8, Goal::all)).statistics.nodes, 2057U);  // Knuth's figure for this tree
    EXPECT_EQ(solve(queens(12, Goal::count)).statistics.nodes, 67366U);
}

TEST(WideQueens, CountsArePublishedOnesUpToSeventeen) {
    for (std::size_t n = 14; n <= 17; ++n) {
        for (const auto cpu : support::cpu_levels()) {
            for (const unsigned threads : {1U, 2U, 7U}) {
                support::Search search = queens(n, Goal::count);
                search.cpu = cpu;
                search.threads = threads;
                if (!cpu) continue;
                EXPECT_EQ(solve(search).count, std::to_string(published.at(n))) << describe(search);
            }
        }
    }
}

}  // namespace
