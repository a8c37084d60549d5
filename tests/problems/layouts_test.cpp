#include <algorithm>
#include <numeric>
#include <random>

#include "problems/layout_samples.hpp"
#include "support/test.hpp"

namespace {

using support::cat;
using support::holds;

void expect_as_written(const std::string& flags, const std::vector<layouts::Sample>& samples) {
    const support::Shell shell;
    for (const layouts::Sample& sample : samples) {
        SCOPED_TRACE(sample.text + sample.params);
        shell.write("in", sample.text);
        const support::Ran ran =
            shell.run(cat("bt-run --verbose --input in --format json --problem ", flags,
                          " --set 'params={", sample.params, "}'"));
        EXPECT_TRUE(holds(ran.err, sample.message));
        EXPECT_FALSE(sample.message.empty() && holds(ran.err, "warning")) << ran.err;
        EXPECT_EQ(ran.status, sample.answer == "refused" ? 2 : 0) << ran.err;
        if (ran.status != 0) continue;
        EXPECT_EQ(ran.lines().size(), 1U);
        const bool counts = holds(flags, "count");
        std::string answer = ran.json(counts ? "/count" : "/objective");
        if (answer.ends_with(".0")) answer.resize(answer.size() - 2);
        EXPECT_EQ(answer == "null" ? ran.json("/status") : answer, sample.answer) << ran.err;
    }
}

TEST(Layouts, Clique) { expect_as_written("clique", layouts::cliques()); }
TEST(Layouts, Knapsack) { expect_as_written("knapsack", layouts::knapsacks()); }
TEST(Layouts, Tsptw) { expect_as_written("tsptw", layouts::tours()); }
TEST(Layouts, JobShop) { expect_as_written("jobshop", layouts::shops()); }
TEST(Layouts, Sudoku) { expect_as_written("sudoku --goal count", layouts::sudokus()); }
TEST(Layouts, ExactCover) { expect_as_written("exact-cover --goal count", layouts::covers()); }

// A full grid by formula, with one blank in each row. That has one solution, which is the formula.
TEST(Layouts, SudokusOfEachSizeAndAlphabetGiveTheirGrid) {
    struct Kind {
        std::size_t box_rows, box_columns;
        std::string symbols;
    };
    const support::Shell shell;
    std::mt19937 random(1);
    for (const auto& [box_rows, box_columns, symbols] :
         {Kind{2, 3, "123456"}, Kind{2, 4, "12345678"}, Kind{3, 4, "123456789ABC"},
          Kind{4, 4, "0123456789ABCDEF"}, Kind{4, 4, "123456789ABCDEFG"},
          Kind{4, 4, "abcdefghijklmnop"}, Kind{5, 5, "ABCDEFGHIJKLMNOPQRSTUVWXY"}}) {
        const std::size_t side = symbols.size();
        std::vector<std::size_t> numbers(side);
        std::iota(numbers.begin(), numbers.end(), 0);
        std::ranges::shuffle(numbers, random);
        for (const auto& [between_cells, between_rows] :
             {std::pair{" ", "\n"}, {",", "\n"}, {"", "\n"}, {"", ""}}) {
            std::string text;
            std::string grid = "[";
            for (std::size_t row = 0; row < side; ++row) {
                const std::size_t blank = random() % side;
                for (std::size_t column = 0; column < side; ++column) {
                    const std::size_t number =
                        numbers[(row % box_rows * box_columns + row / box_rows + column) % side];
                    text += column == blank ? '.' : symbols[number];
                    text += column + 1 < side ? between_cells : between_rows;
                    grid += cat(column == 0 ? "[" : ",", std::to_string(number + 1));
                }
                grid += row + 1 < side ? "]," : "]]";
            }
            shell.write("in", text);
            const support::Ran ran = shell.run("bt-run --problem sudoku --input in --format json");
            ASSERT_EQ(ran.status, 0) << text << ran.err;
            EXPECT_EQ(ran.json("/solution/data/grid"), grid) << text;
        }
    }
}

}  // namespace
