// The plugins of examples/cpp, which are there to be copied.
#include <algorithm>
#include <bt/decimal.hpp>
#include <cmath>
#include <numeric>

#include "support/test.hpp"

namespace {

using support::holds;

class Examples : public testing::Test, public support::Shell {
protected:
    void expect_answer(const std::string& name, const std::string& options,
                       const std::string& answer) {
        const std::string problem =
            " --problem $BUILD/tests/plugins/example_" + name + ".so " + options;
        EXPECT_TRUE(holds(run("bt-run" + problem).out, answer));
        EXPECT_TRUE(holds(run("bt-run check --time-limit 2" + problem).out, "check passed"));
        EXPECT_LT(std::stoi(run("wc -l < $SOURCE/examples/cpp/" + name + ".cpp").out), 80);
    }
};

// OEIS A000170.
TEST_F(Examples, TenQueensHave724Solutions) {
    expect_answer("nqueens", "--set params.n=10 --goal count", "complete, 724 solutions");
}

// The second sample of UVa 10149.
TEST_F(Examples, TheShippedYahtzeeGameScores327) {
    expect_answer("yahtzee", "--input $SOURCE/configs/yahtzee-game.txt", "optimal, objective 327");
}

// Number 79 of Korf (1985).
TEST_F(Examples, AFifteenPuzzleTakes42Moves) {
    write("board", "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15\n");
    expect_answer("sliding", "--input board", "optimal, objective 42");
}

TEST_F(Examples, ATourIsAsShortAsTheBestPermutation) {
    const auto x = [](int point) { return point * point * 7 % 31; };
    const auto y = [](int point) { return point * 13 % 17; };
    std::vector<int> order(9);
    std::iota(order.begin(), order.end(), 0);
    std::string points;
    for (const int point : order)
        points += support::cat(std::to_string(x(point)), " ", std::to_string(y(point)), "\n");
    write("points", points);
    long long least = INT32_MAX;
    do {
        long long length = 0;
        for (int from = order.back(); const int to : order) {
            length += std::llround(100 * std::hypot(x(from) - x(to), y(from) - y(to)));
            from = to;
        }
        least = std::min(least, length);
    } while (std::next_permutation(order.begin() + 1, order.end()));
    expect_answer("tour", "--input points", "optimal, objective " + bt::Decimal{least, 2}.text());
}

TEST_F(Examples, TheTunedPluginsShowTheirExamplesMembersFirst) {
    for (const std::string name : {"nqueens", "yahtzee"}) {
        const std::string example = run("cat $SOURCE/examples/cpp/" + name + ".cpp").out;
        const std::string shown =
            support::code_blocks("plugins/" + name + "/README.md", "cpp").at(0);
        for (const std::string& line : support::split(shown, '\n'))
            EXPECT_TRUE(holds(example, line));
    }
}

}  // namespace
