// Depth-first search over a trail. It propagates the best value so far and may branch on its
// history, so its open work is decisions, and its solutions are assignments.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <vector>

#include "constraints/search/dive/open_work.hpp"

namespace bt::cp {

// What lasts from one dive to the next.
struct DiveWorkspace {
    explicit DiveWorkspace(const ChoiceTree& tree)
        : engine(tree.network(), true), finder(tree), weights(tree.network().degrees) {}

    Engine engine;
    PathFinder finder;
    std::vector<float> weights;
    bool uses_weights = false, has_failed = false;
    Random random{1};
};

class DecisionDive {
public:
    DecisionDive(const ChoiceTree& tree, Pool<DiveWorkspace>& workspaces,
                 const bt_dive_setup& setup);

    void begin(const bt_work& work);
    std::uint32_t run(const bt_budget& budget, bt_tally& tally);
    void path(bt_work_sink sink, void* context) const;
    void split(bt_work_sink sink, void* context);
    void untried(bt_work_sink sink, void* context) const;

private:
    struct Frame : Branch {
        Cursor cursor;
        std::uint32_t level;  // of the engine, before the decision
    };

    Gain best() const { return gain_ ? gains::best_of(*setup_.shared) : no_gain; }
    Gain ceiling() const { return gain_ ? engine_.max(*gain_) : unlimited; }
    bool descend(Branch branch);
    bool impose(Decision decision);
    bool find_open_frame(bt_tally& tally);
    Decision take_other_branch();
    bool take_solution();

    const ChoiceTree& tree_;
    bt_dive_setup setup_;
    std::optional<View> gain_;  // if solutions must beat a level
    Pool<DiveWorkspace>::Loan workspace_;
    Engine& engine_;
    std::vector<Frame> frames_;
    Cursor cursor_;
    bool is_node_open_ = false;
    std::uint64_t merges_ = 0;
    Words solution_;
};

}  // namespace bt::cp
