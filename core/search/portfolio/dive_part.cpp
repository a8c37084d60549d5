#include "search/portfolio/dive_part.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/observe/share_done.hpp"

namespace bt::search {

void DivePart::take_first_turn(std::uint64_t nodes) {
    memo_.search({.node_budget = nodes, .alone = true});
    read_progress();
}

void DivePart::take_turn(std::uint64_t nodes) {
    const std::uint64_t first = context_.meter.nodes();
    // A turn begins by walking down to where the last one ended, so it must be longer than that.
    memo_.search({.node_budget = std::max(for_each_thread(context_, nodes), 4 * depth_)});
    nodes_ += context_.meter.nodes() - first;
    read_progress();
}

void DivePart::read_progress() {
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
double DivePart::advance_between(const Reading& before, const Reading& now) const {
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
