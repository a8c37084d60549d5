#include "search/improve/annealing/move_memory.hpp"

#include <array>

#include "support/test.hpp"

namespace move_memory_test {

using bt::search::MoveMemory;

constexpr std::array<bt_step, 3> distinct{{{7, 0}, {8, 0}, {9, 0}}};
constexpr std::array<bt_step, 3> repeating{{{7, 0}, {8, 0}, {7, 0}}};
constexpr MoveMemory::Name move{1, 0, 7, 8};

bool rules_out(MoveMemory& memory, const MoveMemory::Name& name, double allowed_loss) {
    memory.begin(allowed_loss);
    return memory.rules_out(name);
}

int draws_until_replayed(MoveMemory& memory, double allowed_loss) {
    int draws = 0;
    while (draws < 1000 && rules_out(memory, move, allowed_loss)) ++draws;
    return draws;
}

TEST(MoveMemory, AMoveIsRuledOutOnlyForALossThatIsNotAllowed) {
    MoveMemory memory(distinct);
    EXPECT_FALSE(rules_out(memory, move, 0));
    memory.remember_loss(50);
    EXPECT_TRUE(rules_out(memory, move, 10));
    EXPECT_EQ(memory.last_loss(), 50);
    EXPECT_FALSE(rules_out(memory, move, 50));
    EXPECT_FALSE(rules_out(memory, {1, 0, 7, 9}, 0));
}

TEST(MoveMemory, EveryMoveIsReplayedInTheEnd) {
    for (const double allowed_loss : {0.0, 1.0, 1e6}) {
        MoveMemory memory(distinct);
        rules_out(memory, move, allowed_loss);
        memory.remember_loss(1e18);
        const int draws = draws_until_replayed(memory, allowed_loss);
        EXPECT_GT(draws, 0);
        EXPECT_LE(draws, 64);
        memory.skip_next(5);
        EXPECT_EQ(draws_until_replayed(memory, allowed_loss), 5);
    }
}

TEST(MoveMemory, TheDepthTellsMovesApartOnlyWhereIdsRepeat) {
    for (const auto& steps : {distinct, repeating}) {
        MoveMemory memory(steps);
        rules_out(memory, move, 0);
        memory.remember_loss(50);
        EXPECT_EQ(rules_out(memory, {1, 2, 7, 8}, 0), steps[2].id != 7);
    }
}

}  // namespace move_memory_test
