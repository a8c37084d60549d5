#include "search/scheduler/bound_probes.hpp"

#include <algorithm>

namespace bt::search {

// With a gap of one, a probe would be the proof itself.
bool BoundProbes::is_ready() {
    const Gain ceiling = context_.proof.ceiling();
    const Gain level = context_.incumbent.level();
    return context_.role == Role::leader && context_.model.has_bound() &&
           context_.goal() == Goal::best && level != no_gain && ceiling != unlimited &&
           ceiling > level && ceiling - 1 > level;
}

void BoundProbes::begin_probe() {
    const Gain ceiling = context_.proof.ceiling();
    const Gain level = context_.incumbent.level();
    const auto stride =
        static_cast<Gain>((static_cast<double>(ceiling) - static_cast<double>(level)) * stride_);
    is_shortest_stride_ = stride <= 1;
    aim_.best = std::max(ceiling - std::max<Gain>(stride, 1), level + 1);
    probe_.emplace(context_, whole_tree(context_.model));
    probe_nodes_ = 0;
}

void BoundProbes::run(std::uint64_t nodes) {
    // The stride is kept such that each probe costs about as much as all before it.
    const std::uint64_t usual = finished_nodes_ + 256;
    if (probe_ && !is_shortest_stride_ && probe_nodes_ > 4 * usual) {
        stride_ /= 3;
        finished_nodes_ += probe_nodes_ / 4;
        probe_.reset();
    }
    if (!probe_ || aim_.best >= context_.proof.ceiling() || aim_.best <= context_.incumbent.level())
        begin_probe();
    const std::uint64_t first = context_.meter.nodes();
    probe_->search({.node_budget = for_each_thread(context_, nodes), .own_level = &aim_});
    probe_nodes_ += context_.meter.nodes() - first;
    if (context_.stop.is_set() || probe_->ceiling() > aim_.best) return;
    context_.proof.prove(aim_.best);
    if (2 * probe_nodes_ < usual) stride_ = std::min(1.5 * stride_, 0.25);
    finished_nodes_ += probe_nodes_;
    probe_.reset();
}

}  // namespace bt::search
