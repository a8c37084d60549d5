#include "search/scheduler/dive_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/observe/share_done.hpp"
#include "search/scheduler/endless_paths.hpp"

namespace bt::search {

DiveSearch::DiveSearch(ProvingContext& context, Tables tables, const Search* rival)
    : context_(context), tables_(tables), rival_(rival) {
    if (tables != Tables::none) memo_.emplace(context);
}

void DiveSearch::run(std::uint64_t nodes) {
    // A small instance is settled in a first short turn, with nothing else set up.
    const bool alone =
        !std::exchange(has_begun_, true) && nodes <= context_.resources.pacing.short_turn;
    const std::uint64_t first = context_.meter.nodes();
    if (!alone) nodes = for_each_thread(context_, nodes);
    // A turn begins by walking down to where the last one ended, so it must be longer than that.
    if (context_.model.has_own_branching()) {
        dive_for_work(std::max(nodes * work_of_a_node, depth_ * work_per_node_ / 2), alone);
    } else {
        dive(std::max(nodes, 4 * depth_), alone);
    }
    nodes_ += context_.meter.nodes() - first;
    read_progress();
}

void DiveSearch::dive(std::uint64_t nodes, bool alone) {
    constexpr double pays_for_lookups = 3;
    DepthFirst plan{.node_budget = nodes, .alone = alone};
    if (!enumerates(context_.goal()) && !context_.model.has_own_branching())
        plan.is_done = [this] { return seems_endless(context_); };
    if (!memo_) return depth_first(context_, plan);
    has_paid_ = memo_->search(plan) >= pays_for_lookups && tables_ == Tables::on_trial;
}

// The cost of a node that propagates is known only for those that have been visited.
void DiveSearch::dive_for_work(std::uint64_t work, bool alone) {
    for (bool is_capped = true; is_capped && !context_.is_over();) {
        const std::uint64_t first_node = context_.meter.nodes();
        const std::uint64_t first_work = context_.meter.work();
        const std::uint64_t nodes = std::min(work / work_per_node_ + 1, most_nodes_);
        is_capped = nodes == most_nodes_;
        dive(nodes, alone);
        const std::uint64_t visited =
            std::max<std::uint64_t>(context_.meter.nodes() - first_node, 1);
        work_per_node_ = std::max((context_.meter.work() - first_work) / visited, work_of_a_node);
        work -= std::min(work, nodes * work_per_node_);
        most_nodes_ = std::max(8 * nodes, most_nodes_ / 2);
    }
}

void DiveSearch::read_progress() {
    if (context_.is_over()) return;
    // In a cluster the rest of the frontier is with the other ranks, so this one's part stands for
    // it.
    std::optional<Frontier> frontier = context_.frontier.await_parked({});
    const bool is_part = !frontier;
    if (is_part) frontier = context_.frontier.waiting_tasks();
    if (is_part && frontier->empty()) return;
    Reading reading{nodes_, 0, {}};
    depth_ = 0;
    for (const Task& task : *frontier) {
        const std::optional<double> left = share_of_tree(context_.model, task);
        if (!left) return;
        const host::Path& path = task.work.path;
        const auto base = path.begin() + static_cast<std::ptrdiff_t>(
                                             std::min(task.work.base_depth() + 1, path.size()));
        reading.share_left += *left;
        TaskReading& its = reading.tasks[host::Path(path.begin(), base)];
        its.share_left += *left;
        its.places.insert(its.places.end(), base, path.end());
        depth_ = std::max(depth_, path.size());
    }

    // A rank is given more only when it has finished what it had.
    if (is_part && !readings_.empty() && reading.share_left > readings_.back().share_left) {
        for (Reading& earlier : readings_) earlier.share_left += reading.share_left;
    }

    // A better solution cuts much of the tree at once, so only the recent pace says what is left.
    readings_.push_back(std::move(reading));
    while (readings_.size() > 2 && readings_[1].nodes <= nodes_ / 2) readings_.pop_front();
    if (readings_.size() < 2) return;
    const double advance = advance_between(readings_.front(), readings_.back());
    doublings_ =
        advance < 1e-8 ? out_of_reach : std::log2(1 + readings_.back().share_left / advance);
}

// One thread may hurry through subtrees that the bound cuts at once, while another is stuck in a
// hard one. The proof waits for the slower.
double DiveSearch::advance_between(const Reading& before, const Reading& now) const {
    double advance = before.share_left - now.share_left;
    const unsigned threads = context_.resources.cores.total();
    if (threads == 1) return advance;
    for (const auto& [base, task] : now.tasks) {
        const auto earlier = before.tasks.find(base);
        if (earlier == before.tasks.end() || earlier->second.places == task.places) continue;
        const double its = earlier->second.share_left - task.share_left;
        if (its >= 0) advance = std::min(advance, threads * its);
    }
    return advance;
}

}  // namespace bt::search
