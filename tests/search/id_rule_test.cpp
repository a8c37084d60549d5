#include "search/improve/replay/id_rule.hpp"

#include "support/first_model.hpp"
#include "support/test.hpp"

namespace id_rule_test {

TEST(IdRule, KeepsOnlyTheStopThatAChoiceGoesTo) {
    const support::FirstModel tour("costed_tour", "", bt::Goal::best);
    const bt::host::IdRule rule = bt::search::best_id_rule(tour.get(), bt::host::Path(29, 0));
    const auto id = [&](std::array<std::int32_t, 3> choice) {
        return bt::host::masked_id(choice.data(), sizeof choice, rule.mask.value());
    };
    EXPECT_EQ(id({2, 3, 7}), id({9, 800, 7}));
    EXPECT_NE(id({2, 3, 7}), id({2, 3, 8}));
}

TEST(IdRule, LetsImproveFindTheShortestTourWithEveryKernel) {
    for (const auto& cpu : support::cpu_levels()) {
        support::Search search{.plugin = "costed_tour", .strategy = "improve", .cpu = cpu};
        search.limits.nodes = 300'000;
        EXPECT_EQ(support::solve(search).objective, 29 * 29);
    }
}

}  // namespace id_rule_test
