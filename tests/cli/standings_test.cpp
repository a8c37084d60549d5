#include "cli/output/formats/standings.hpp"

#include <gtest/gtest.h>

#include <tuple>

namespace {

// Each is a strategy's status, objective and milliseconds.
std::string verdict_on(const std::vector<std::tuple<bt::Status, int, double>>& results) {
    std::vector<bt::cli::Summary> rows;
    for (const auto& [status, objective, milliseconds] : results) {
        bt::solver::Conclusion result;
        result.goal = bt::Goal::best;
        result.status = status;
        if (status != bt::Status::unknown) result.objective = bt::Decimal{objective, 0};
        result.time = bt::Seconds(milliseconds / 1000);
        rows.emplace_back(bt::cli::Config{}, std::string(1, "abc"[rows.size()]), 1, result);
    }
    bt::cli::Standings standings;
    standings.add(rows);
    return standings.verdict();
}

TEST(Standings, AProofBeatsAValueWhichBeatsATimeUnlessTimesAreClose) {
    using enum bt::Status;
    EXPECT_EQ(verdict_on({{feasible, 9, 1}, {optimal, 9, 50}}),
              "winner: b, which had a proof in 50.0 ms; no other did");
    EXPECT_TRUE(verdict_on({{feasible, 8, 1}, {feasible, 9, 50}}).starts_with("winner: b, "));
    EXPECT_EQ(verdict_on({{optimal, 9, 12}, {optimal, 9, 10}}),
              "winner: b, which had a proof in 10.0 ms; a took 12.0 ms");
    EXPECT_TRUE(verdict_on({{optimal, 9, 105}, {optimal, 9, 100}, {optimal, 9, 115}})
                    .starts_with("too close to rank: b and a each"));
    EXPECT_TRUE(
        verdict_on({{optimal, 9, 0.08}, {optimal, 9, 0.02}}).starts_with("too close to rank"));
    EXPECT_TRUE(verdict_on({{unknown, 0, 1}, {unknown, 0, 50}}).starts_with("no winner"));
}

}  // namespace
