#include "search/improve/improver.hpp"

#include "search/improve/replay/id_rule.hpp"
#include "search/parallel/helper_threads.hpp"

namespace bt::search {
namespace {

// Under a cutoff the job has no solution until one is good enough, so a worse one must do.
std::optional<ValuedPath> greedy_solution(Context& context) {
    NodeLease lease(context);
    PathTrial trial(context, host::IdKind::position, lease);
    const bool found = trial.load_greedy();
    lease.settle();
    return found ? trial.confirm(trial.steps()) : std::nullopt;
}

}  // namespace

bool Improver::search(std::uint64_t nodes) {
    if (!seed_) seed_ = context_.incumbent.solution();
    if (!seed_ && context_.model.has_cutoff()) seed_ = greedy_solution(context_);
    if (!seed_ || seed_->path.empty()) return false;
    if (!id_rule_) id_rule_ = best_id_rule(context_.model, seed_->path);

    LocalSearch& own = local_search(0);
    HelperThreads helpers(context_);
    try {
        while (helpers.has_room() &&
               context_.meter.elapsed() >= context_.resources.pacing.alone_for &&
               helpers.try_start(
                   [&its = local_search(helpers.size() + 1), nodes] { its.search(nodes); })) {
        }
        own.search(nodes);
    } catch (...) {
        context_.stop.fail();
    }
    helpers.join();
    return true;
}

// Each thread, rank and resumed run has random numbers of its own.
LocalSearch& Improver::local_search(std::size_t number) {
    const std::uint64_t stream =
        context_.meter.total_steps() << 24 ^ context_.resources.rank << 12 ^ number;
    if (number == searches_.size())
        searches_.emplace_back(context_, *id_rule_, *seed_,
                               Random(context_.resources.seed, stream));
    return searches_[number];
}

}  // namespace bt::search
