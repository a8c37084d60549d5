#include "search/scheduler/deepening_search.hpp"

#include <algorithm>

#include "search/engines/origin.hpp"

namespace bt::search {

void DeepeningSearch::run(std::uint64_t nodes) {
    if (!has_begun_ && !visit_the_root()) return;
    const std::uint64_t first = context_.meter.nodes();
    while (!context_.is_over() && context_.meter.nodes() - first < nodes) {
        if (is_trial_ && context_.cycles.has_seen_one()) return;
        if (!pass_) begin_pass();
        const std::uint64_t before = context_.meter.nodes();
        const std::uint64_t small = context_.resources.pacing.short_turn;
        const bool alone = std::max(last_nodes_, pass_nodes_) < small;
        const std::uint64_t wanted =
            std::min(nodes - (before - first), nodes_allowed() - pass_nodes_);
        pass_->search(alone ? std::min(wanted, small) : for_each_thread(context_, wanted), alone,
                      !is_held_by_depth_);
        pass_nodes_ += context_.meter.nodes() - before;
        racer_.spend(static_cast<double>(context_.meter.nodes() - before));
        racer_.hear_of_keys(pass_->lookups());
        if (context_.stop.is_set()) return;
        if (pass_->is_finished()) {
            end_pass();
        } else if (!is_held_by_depth_ && pass_->deep_ceiling() != no_gain) {
            is_held_by_depth_ = true;
            pass_.reset();
        } else if (pass_nodes_ >= nodes_allowed()) {
            aim_stride_ /= 4;
            depth_stride_ /= 4;
            pass_.reset();
        }
    }
}

bool DeepeningSearch::visit_the_root() {
    const std::optional<OpenOrigin> root = visit_root(context_);
    if (root)
        next_ceiling_ =
            std::min(context_.model.ceiling(root->state.get(), 0), context_.proof.ceiling());
    return has_begun_ = root.has_value();
}

// A stride that has gone too far makes a pass vast, and it is better to begin again.
std::uint64_t DeepeningSearch::nodes_allowed() const {
    const bool strides = aim_stride_ > 1 || (is_held_by_depth_ && depth_stride_ > 1);
    return strides ? 32 * (last_nodes_ + 256) + 32 * depth_stride_ : UINT64_MAX;
}

void DeepeningSearch::begin_pass() {
    Gain aim = no_gain;
    if (!context_.model.has_bound() || __builtin_sub_overflow(next_ceiling_ - 1, aim_stride_, &aim))
        aim = no_gain;
    pass_.emplace(context_, known_, aim,
                  is_held_by_depth_ ? depth_ + 1 + depth_stride_ : 2 * depth_ + 64);
    pass_nodes_ = 0;
}

void DeepeningSearch::end_pass() {
    const Gain ceiling = std::max(pass_->cut_ceiling(), pass_->deep_ceiling());
    racer_.reach(ceiling);
    context_.proof.prove(ceiling);
    const auto adapt = [&](std::uint64_t& stride) {
        if (pass_nodes_ < 2 * last_nodes_) stride = 2 * stride + 1;
        if (pass_nodes_ > 8 * last_nodes_) stride /= 2;
    };
    if (pass_->cut_ceiling() != no_gain) {
        next_ceiling_ = pass_->cut_ceiling();
        adapt(aim_stride_);
    }
    is_held_by_depth_ = pass_->deep_ceiling() != no_gain;
    if (is_held_by_depth_) adapt(depth_stride_);
    depth_ = pass_->depth();
    depth_stride_ = std::min(depth_stride_, depth_);
    last_nodes_ = pass_nodes_;
    pass_.reset();
}

}  // namespace bt::search
