#include "search/scheduler/beam_search.hpp"

#include <algorithm>
#include <cmath>

#include "search/scheduler/progress.hpp"

namespace bt::search {

// A checkpoint loses the pass under way. So one that cannot end within this run's limits is not
// begun, and the work goes to searches that keep what they do.
bool BeamSearch::is_ready() {
    if (has_given_up_ || context_.role != Role::leader) return false;
    const std::uint8_t least = SavedProgress::of(context_).beam_nodes;
    if (is_in_pass_ || least == 0) return true;
    const double nodes = std::exp2(least / 4.0) * 1.5;
    const Limits& limits = context_.resources.limits;
    if (limits.nodes &&
        nodes >
            static_cast<double>(*limits.nodes - std::min(*limits.nodes, context_.meter.nodes())))
        return false;
    const std::optional<double> rate =
        nodes_ == 0 ? context_.meter.earlier_rate() : static_cast<double>(nodes_) / time_.count();
    if (!limits.time || !rate || (nodes_ != 0 && !context_.meter.may_use_clock())) return true;
    return Seconds(nodes / *rate) < *limits.time - context_.meter.elapsed();
}

void BeamSearch::run(std::uint64_t nodes) {
    const Clock::time_point start = Clock::now();
    const std::uint64_t first = context_.meter.nodes();
    if (!is_in_pass_ && !begin_pass()) return;
    while (is_in_pass_ && context_.meter.nodes() - first < nodes) is_in_pass_ = beam_->go_on();
    beam_->rest();
    pass_nodes_ += context_.meter.nodes() - first;
    nodes_ += context_.meter.nodes() - first;
    time_ += Clock::now() - start;

    SavedProgress progress = SavedProgress::of(context_);
    progress.beam_nodes =
        std::max(progress.beam_nodes,
                 static_cast<std::uint8_t>(4 * std::log2(static_cast<double>(pass_nodes_) + 1)));
    if (!is_in_pass_ && !context_.stop.is_set() && !beam_->is_out_of_memory())
        ++progress.beam_doublings;
    progress.save(context_);
    if (!is_in_pass_) end_pass();
}

bool BeamSearch::begin_pass() {
    if (!root_) root_ = visit_root(context_);
    if (!root_) return false;
    if (!beam_) beam_.emplace(context_, *root_);
    beam_->begin(std::size_t{1} << std::min<int>(SavedProgress::of(context_).beam_doublings, 62));
    pass_nodes_ = 0;
    return is_in_pass_ = true;
}

void BeamSearch::end_pass() {
    context_.proof.prove(beam_->ceiling());
    if (beam_->is_out_of_memory()) {
        context_.note("the beam has met the memory budget; going on without it, which stays exact");
        beam_.reset();
        has_given_up_ = true;
        context_.resources.memory.reclaim();
        return;
    }
    if (context_.stop.is_set()) return;
    // A pass that overflows nowhere is a proof, and the overflow falls about evenly towards that.
    // One pass says little, so the guess is averaged with the last.
    overflows_ = {beam_->overflow(), overflows_[0], overflows_[1]};
    if (overflows_[2] == 0) return;
    const double fall = (overflows_[2] - overflows_[0]) / 2;
    const double guess = fall > 0 ? std::min(overflows_[0] / fall, 24.0) : 24;
    doublings_to_proof_ = (doublings_to_proof_ + guess) / 2;
}

}  // namespace bt::search
