#include "search/portfolio/dive_part.hpp"

#include <algorithm>
#include <cmath>

#include "search/observe/share_done.hpp"

namespace bt::search {

void DivePart::take_turn(std::uint64_t nodes) {
    const std::uint64_t first = context_.meter.nodes();
    // A turn begins by walking down to where the last one ended, so it must be longer than that.
    memo_.search({.node_budget = std::max(for_each_thread(context_, nodes), 4 * depth_)});
    nodes_ += context_.meter.nodes() - first;
    // In a cluster this gives nothing, for the rest of the frontier is with the other ranks.
    const std::optional<Frontier> frontier =
        context_.is_over() ? std::nullopt : context_.frontier.await_parked({});
    const std::optional<double> done =
        frontier ? share_done(context_.model, *frontier) : std::nullopt;
    if (!done) return;
    depth_ = 0;
    for (const Task& task : *frontier) depth_ = std::max(depth_, task.work.path.size());

    // A better solution cuts much of the tree at once, so only the recent pace says what is left.
    readings_.push_back({nodes_, *done});
    while (readings_.size() > 2 && readings_[1].nodes <= nodes_ / 2) readings_.pop_front();
    if (readings_.size() < 2) return;
    const double advance = *done - readings_.front().share_done;
    doublings_ = advance < 1e-8 ? out_of_reach : std::log2(1 + (1 - *done) / advance);
}

}  // namespace bt::search
