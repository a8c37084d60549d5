#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "support/solving.hpp"
#include "support/test.hpp"
#include "support/yahtzee_table.hpp"

namespace {

using support::holds;
using support::refused;
using support::Shell;

const std::string game =
    "11111\n66666\n66611\n11122\n11123\n12345\n12346\n61266\n14555\n55556\n44456\n31363\n22246\n";

// Each category's roll is a different one and scores what the card says.
void expect_true_card(const std::string& card, const textbook::Game& rolls, bool five_is_full_house,
                      int total) {
    const std::vector<std::string> lines = support::split(card, '\n');
    std::set<std::size_t> used;
    int upper = 0;
    int sum = 0;
    for (int category = 0; category < 13; ++category) {
        std::size_t roll = 0;
        std::string dice;
        int points = 0;
        std::istringstream(lines.at(static_cast<std::size_t>(category) + 1).substr(16)) >> roll >>
            dice >> points;
        used.insert(roll);
        EXPECT_EQ(points, textbook::score(rolls.at(roll - 1), category, five_is_full_house));
        upper += category < 6 ? points : 0;
        sum += points;
    }
    EXPECT_EQ(used.size(), 13U);
    EXPECT_EQ(sum + (upper >= 63 ? 35 : 0), total);
}

void expect_table_totals(const std::vector<textbook::Game>& games, bool five_is_full_house) {
    std::vector<int> totals;
    totals.reserve(games.size());
    for (const textbook::Game& rolls : games)
        totals.push_back(textbook::best_total(rolls, five_is_full_house));
    for (const char* strategy : {"memoized", "dfs"}) {
        const auto answers = support::solve_each(
            {.plugin = "yahtzee",
             .params = {{"five_is_full_house", five_is_full_house ? "true" : "false"}},
             .strategy = strategy,
             .threads = 2,
             .input = textbook::text_of(games)});
        ASSERT_EQ(answers.size(), games.size());
        for (std::size_t index = 0; index < games.size(); ++index) {
            ASSERT_EQ(answers[index].status, bt::Status::optimal);
            ASSERT_EQ(answers[index].objective, totals[index]) << strategy << ", game " << index;
            expect_true_card(answers[index].text, games[index], five_is_full_house, totals[index]);
        }
    }
}

TEST(Yahtzee, TwoThousandSeededGamesMatchTheTable) {
    expect_table_totals(textbook::seeded_games(2000, 1), false);
}

TEST(Yahtzee, GamesFullOfTwinsAndFivesOfAKindMatchTheTable) {
    std::vector<textbook::Game> games = textbook::seeded_games(150, 2);
    for (textbook::Game& rolls : games) {
        for (std::size_t roll = 1; roll < 13; ++roll) {
            if (rolls[roll][4] == 1) rolls[roll] = rolls[roll - 1];
            if (rolls[roll][3] == 2) rolls[roll].fill(rolls[roll][0]);
        }
    }
    expect_table_totals(games, true);
    expect_table_totals(games, false);
}

TEST(Yahtzee, PublishedTotalsMatch) {
    const auto folder = support::data_folder("yahtzee");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        std::string totals;
        for (const auto& answer :
             support::solve_each({.plugin = "yahtzee",
                                  .strategy = "memoized",
                                  .input = support::read_file(*folder / row[0])})) {
            totals += std::to_string(answer.objective.value_or(0)) + ',';
        }
        EXPECT_EQ(totals, row[1] + ',');
    }
}

TEST(Yahtzee, TheShippedGameScores327) {
    const Shell shell;
    const support::Ran ran = shell.run("bt-run --config yahtzee.yaml");
    EXPECT_TRUE(
        holds(ran.out, "total                          327\ninstance 1: optimal, objective 327\n"));
    EXPECT_EQ(support::split(ran.err, '\n').size(), 2U) << ran.err;
    for (const char* part : {"nodes", "memo hits", "peak memory", "kernel"})
        EXPECT_TRUE(holds(ran.err, part));
    for (const std::string log : {"--verbose 2>&1", "--set log.file=log; cat log"}) {
        for (const char* part : {"configs/yahtzee.yaml", "better solution: 327 at"})
            EXPECT_TRUE(holds(shell.run("bt-run --config yahtzee.yaml " + log).out, part));
    }
    EXPECT_EQ(shell.run("bt-run --config yahtzee.yaml --strategy dfs --format json")
                  .json("/solution/data/total"),
              "327");
    EXPECT_GE(std::stoi(shell
                            .run("bt-run --config yahtzee.yaml --set 'strategy={name: heuristic, "
                                 "exact_depth: 6}' --format json")
                            .json("/objective")),
              325);
    EXPECT_TRUE(
        holds(shell.run("bt-run --config yahtzee.yaml --set params.style=table").out, "[50]"));
    EXPECT_EQ(shell.run("bt-run --config yahtzee.yaml --goal count --format json").json("/count"),
              "6227020800");  // 13!
}

TEST(Yahtzee, TheLineStylePrintsFifteenNumbersAndNothingElse) {
    const Shell shell;
    const std::string command =
        "yes 1,1,1,1,1 | head -13 | bt-run --problem yahtzee --input - --set params.style=line";
    EXPECT_EQ(shell.run(command).out, "5 0 0 0 0 0 5 5 5 50 0 0 0 0 70\n");
    EXPECT_EQ(shell.run(command + " --set params.five_is_full_house=true").out,
              "5 0 0 0 0 0 5 5 5 50 0 0 40 0 110\n");
}

TEST(Yahtzee, AGameThatTakesARollFromTheNextIsRefused) {
    const auto log_of = [](int first, int second) {
        return Shell()
            .run(support::cat("(yes 12345 | head -", std::to_string(first),
                              "; echo; yes 11111 | head -", std::to_string(second),
                              ") | bt-run --problem yahtzee --input -"))
            .err;
    };
    EXPECT_TRUE(
        holds(log_of(12, 14), "input:14: the gap above this roll could end the game from line 1,"));
    EXPECT_TRUE(holds(log_of(14, 12),
                      "input:16: the gap above this roll could end the game from line 14,"));
    EXPECT_FALSE(holds(log_of(13, 13), "the gap"));
    EXPECT_FALSE(holds(log_of(6, 7), "the gap"));
}

TEST(Yahtzee, BadGamesAreRefusedWithTheirLine) {
    const Shell shell;
    const auto run = [&](const std::string& text) {
        shell.write("games.txt", text);
        return shell.run("bt-run --problem yahtzee --input games.txt --log-level error");
    };
    EXPECT_TRUE(
        refused(run("# dice\n\n1 2 3 4 7\n"), "games.txt:3: a die shows 7; dice show 1 to 6"));
    EXPECT_TRUE(refused(run("12340\n"), "games.txt:1: a die shows 0"));
    EXPECT_TRUE(refused(run("1 2 3 4 -5\n"), "games.txt:1: a die shows '-5'"));
    EXPECT_TRUE(refused(run("12345\n1 2 3 4\n5 1 2 3 4 5\n"),
                        "games.txt:2: a roll has 5 dice, but this line has 4"));
    EXPECT_TRUE(refused(run(game + "12345\n12345\n\n"),
                        "games.txt:15: the game from line 14 ends after 2 rolls"));
    EXPECT_TRUE(refused(run("# nothing\n"), "games.txt: it holds no instance"));
}

}  // namespace
