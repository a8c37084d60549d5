#include "constraints/search/dive/decision_dive.hpp"

#include <algorithm>
#include <bt/stop.hpp>

namespace bt::cp {

DecisionDive::DecisionDive(const ChoiceTree& tree, Pool<DiveWorkspace>& workspaces,
                           const bt_dive_setup& setup)
    : tree_(tree),
      setup_(setup),
      gain_(setup.goal == BT_GOAL_BEST ? tree.model().gain() : std::nullopt),
      workspace_(workspaces.borrow(tree)),
      engine_(workspace_->engine) {}

void DecisionDive::begin(const bt_work& work) {
    throw_if_stopped();  // from now on the host keeps a point to go back to
    const OpenWork open = read_work(work, tree_, workspace_->finder);
    frames_.clear();
    cursor_ = {};
    is_node_open_ = open.has_end;
    if (open.branches.empty() && !open.has_end) return;
    engine_.start_from(tree_.model().plain().root);
    engine_.open_level();
    for (const Branch& branch : open.branches) {
        if (descend(branch)) continue;
        is_node_open_ = false;
        return;
    }
    is_node_open_ = is_node_open_ && impose(Decision::of(always));
}

bool DecisionDive::descend(Branch branch) {
    frames_.push_back({branch, cursor_, static_cast<std::uint32_t>(engine_.level())});
    if (branch.is_open) engine_.open_level();
    return impose(branch.decision);
}

bool DecisionDive::impose(Decision decision) {
    if (!decision.impose(engine_)) return false;
    if (const Gain level = best();
        level != no_gain && !engine_.set(*gain_ >= clamped(Wide{level} + 1), Cause{}))
        return false;
    if (engine_.propagate()) return true;
    if (workspace_->uses_weights) {
        for (const std::uint32_t variable : engine_.conflict_variables())
            ++workspace_->weights[variable];
    }
    return false;
}

bool DecisionDive::find_open_frame(bt_tally& tally) {
    for (; !frames_.empty(); frames_.pop_back()) {
        if (!frames_.back().is_open) continue;
        if (frames_.back().ceiling > gains::cut_level(best())) return true;
        ++tally.cut;
    }
    return false;
}

// It takes no level of its own, and replaces a weaker bound on the same variable. So trying a
// million values in turn needs no more room than trying two.
Decision DecisionDive::take_other_branch() {
    Frame frame = frames_.back();
    engine_.backtrack(frame.level);
    cursor_ = frame.cursor;
    frame.decision = ~frame.decision;
    frame.is_open = false;
    if (frames_.size() > 1) {
        const Frame& above = frames_[frames_.size() - 2];
        if (!above.is_open && above.decision.var == frame.decision.var &&
            above.decision.relation == Decision::at_least &&
            frame.decision.relation == Decision::at_least &&
            frame.decision.value >= above.decision.value) {
            frames_.pop_back();
            if (++merges_ % 16'384 == 0) engine_.compact();
        }
    }
    frames_.back() = frame;
    return frame.decision;
}

// The branching has no more to fix. False if that is no solution that matters.
bool DecisionDive::take_solution() {
    if (gain_ && ceiling() <= best()) return false;
    const std::size_t level = engine_.level();
    engine_.open_level();
    const bool is_solution = !tree_.model().lists_solutions() || tree_.find_completion(engine_);
    if (is_solution && setup_.goal != BT_GOAL_COUNT) {
        solution_ = tree_.model().words_of(engine_.bounds());
        engine_.charge(solution_.size());
    }
    engine_.backtrack(level);
    return is_solution;
}

std::uint32_t DecisionDive::run(const bt_budget& budget, bt_tally& tally) {
    const Branching& branching = tree_.model().branching();
    DiveWorkspace& workspace = *workspace_;
    const std::uint64_t work = engine_.work();
    const std::uint64_t propagations = engine_.propagations();
    const std::uint64_t steps = std::min(budget.steps, budget.nodes);
    std::uint32_t event = BT_DIVE_PAUSED;
    while (tally.count_low < budget.count) {
        if (is_node_open_ && !branching.advance(engine_, cursor_)) {
            is_node_open_ = false;
            if (!take_solution()) continue;
            if (setup_.goal == BT_GOAL_COUNT) {
                ++tally.count_low;
                continue;
            }
            tally.gain = gain_ ? ceiling() : 0;
            event = BT_DIVE_SOLUTION;
            break;
        }
        if (!is_node_open_ && !find_open_frame(tally)) {
            event = BT_DIVE_FINISHED;
            break;
        }
        if (tally.nodes >= steps || gains::attention_of(*setup_.shared) != 0) break;
        ++tally.nodes;
        if (is_node_open_) {
            const Phase& phase = branching.phases()[cursor_.phase];
            workspace.uses_weights |= phase.pick == Pick::most_failures;
            if (phase.pick != Pick::in_order)
                engine_.charge(branching.scanned(cursor_, workspace.has_failed).size());
            const Selection selection = branching.select(engine_, cursor_, workspace.weights,
                                                         workspace.random, workspace.has_failed);
            is_node_open_ =
                descend({decide(engine_, selection, workspace.random), true, ceiling()});
            tally.depth = std::max<std::uint64_t>(tally.depth, frames_.size());
        } else {
            is_node_open_ = impose(take_other_branch());
        }
        tally.conflicts += is_node_open_ ? 0 : 1;
        workspace.has_failed |= !is_node_open_;
    }
    tally.work = engine_.work() - work + 10 * tally.nodes;
    tally.propagations = engine_.propagations() - propagations;
    return event;
}

void DecisionDive::path(bt_work_sink sink, void* context) const {
    const bt_work work{sizeof work, solution_.data(), solution_.size(), 0,
                       0,           unlimited,        nullptr,          0};
    sink(context, &work);
}

void DecisionDive::split(bt_work_sink sink, void* context) {
    const auto is_worthwhile = [&](const Frame& frame) {
        return frame.is_open && frame.ceiling > gains::cut_level(best());
    };
    const auto given = std::ranges::find_if(frames_, is_worthwhile);
    if (given == frames_.end() ||
        (!is_node_open_ && std::none_of(given + 1, frames_.end(), is_worthwhile)))
        return;
    OpenWork work{{frames_.begin(), given + 1}, true, given->ceiling};
    for (Branch& branch : work.branches) branch.is_open = false;
    work.branches.back().decision = ~given->decision;
    write_work(work, sink, context);
    given->is_open = false;
}

void DecisionDive::untried(bt_work_sink sink, void* context) const {
    write_work(
        {{frames_.begin(), frames_.end()}, is_node_open_, is_node_open_ ? ceiling() : no_gain},
        sink, context);
}

}  // namespace bt::cp
