#include "search/portfolio/constraint_portfolio.hpp"

#include <algorithm>
#include <cmath>

#include "search/engines/depth_first.hpp"
#include "search/learning/learner_run.hpp"
#include "search/observe/share_done.hpp"

namespace bt::search {
namespace {

LearningMix mix_for(const Context& context) {
    return context.goal() == Goal::best && !context.resources.keep &&
                   !context.model.follows_branching()
               ? LearningMix::both
               : LearningMix::whole;
}

// A value that is not the optimum may have millions of ties, so none is listed until it is known.
void find_optimum(ProvingContext& context) {
    bt_shared strict{no_gain, 0};
    LearnerRun run(context, {.optimises = true, .name = "learning", .own_level = &strict});
    const std::uint64_t work = work_of_a_node * context.resources.pacing.short_turn;
    for (Gain ceiling = unlimited; !context.is_over() && ceiling != no_gain;) {
        strict.best = std::max(context.incumbent.level(), context.incumbent.best());
        if (ceiling <= strict.best) return;
        ceiling = std::min(ceiling, run.run(work, ceiling).ceiling);
        if (run.was_refused()) return;
        context.proof.prove(std::max({ceiling, strict.best, context.incumbent.best()}));
    }
}

}  // namespace

ConstraintPortfolio::ConstraintPortfolio(ProvingContext& context)
    : context_(context), learning_(context, mix_for(context)) {}

void ConstraintPortfolio::search() {
    const bool lists = enumerates(context_.goal());
    // In a cluster the leader dives and the others learn, unless every solution is wanted.
    const bool is_helper = context_.role == Role::helper;
    if (const std::optional<Keep>& keep = context_.resources.keep;
        keep && !keep->most && !is_helper)
        find_optimum(context_);
    if (!lists && (is_helper || !context_.model.may_dive())) {
        learning_.search(UINT64_MAX);
        learning_.save_knowledge();
        return;
    }
    const auto short_turn =
        static_cast<double>(work_of_a_node * context_.resources.pacing.short_turn);
    context_.incumbent.credit("a dive");
    // There learning serves only to show that there is no solution.
    const auto may_learn = [&] { return !lists || (!is_helper && !context_.incumbent.has_any()); };
    while (!context_.is_over() && dive_work_ < short_turn) dive(short_turn - dive_work_);
    for (double credit = 0; !context_.is_over() && may_learn();) {
        const double round =
            std::clamp((dive_work_ + learning_work_) / 8, 5 * short_turn, 500 * short_turn);
        const double share = share_of_dive();
        learning_work_ += (1 - share) * round;
        if (!learning_.search(static_cast<std::uint64_t>((1 - share) * round))) break;
        credit += share * round;
        // A turn begins by walking down to where the last one ended, so it must be longer than
        // that.
        if (credit < work_per_node_ * static_cast<double>(depth_) || context_.is_over()) continue;
        const double before = dive_work_;
        dive(credit);
        credit -= dive_work_ - before;
    }
    learning_.save_knowledge();
    if (!context_.is_over()) depth_first(context_);
}

void ConstraintPortfolio::dive(double work) {
    const std::uint64_t first_node = context_.meter.nodes();
    const std::uint64_t first_work = context_.meter.work();
    // The cost of a node is only known for those that have been visited.
    dive_nodes_ = static_cast<std::uint64_t>(
        std::clamp(work / work_per_node_, 1.0, 8 * static_cast<double>(dive_nodes_)));
    depth_first(context_, {.node_budget = dive_nodes_});
    const auto nodes =
        static_cast<double>(std::max<std::uint64_t>(context_.meter.nodes() - first_node, 1));
    // The plain members, which a trace or a profile uses, report no work.
    work_per_node_ = std::max<double>(
        static_cast<double>(context_.meter.work() - first_work) / nodes, work_of_a_node);
    dive_work_ +=
        work_per_node_ * (static_cast<double>(dive_nodes_) + static_cast<double>(depth_) / 2);
    read_progress();
}

void ConstraintPortfolio::read_progress() {
    // In a cluster this gives nothing, for the rest of the frontier may be with the other ranks.
    const std::optional<Frontier> frontier =
        context_.is_over() ? std::nullopt : context_.frontier.await_parked({});
    if (!frontier) return;
    depth_ = 0;
    for (const Task& task : *frontier) depth_ = std::max(depth_, task.work.path.size() / 2);
    readings_.push_back({dive_work_, share_done(context_.model, *frontier).value_or(0)});
    while (readings_.size() > 2 && readings_[1].work <= dive_work_ / 2) readings_.pop_front();
}

double ConstraintPortfolio::share_of_dive() const {
    // On MiniZinc Challenge models, any least share from 0.05 to 0.4 is as fast on average.
    constexpr double least = 0.2;
    constexpr double most = 0.8;
    if (enumerates(context_.goal())) return 0.5;
    if (readings_.size() < 2) return least;
    const auto [first_work, first_done] = readings_.front();
    const auto [last_work, last_done] = readings_.back();
    if (last_done - first_done < 1e-9) return least;
    const double left = (1 - last_done) / (last_done - first_done) * (last_work - first_work);
    const double doublings = std::log2(1 + left / (dive_work_ + learning_work_));
    constexpr double near = 1;
    constexpr double far = 5;
    return std::lerp(most, least, std::clamp((doublings - near) / (far - near), 0.0, 1.0));
}

}  // namespace bt::search
