// The weights and costs were measured on sliding puzzles, Rush Hour and mazes.
#include "search/scheduler/endless_paths.hpp"

#include <array>
#include <memory>

#include "search/engines/best_first_queue.hpp"
#include "search/engines/expansion.hpp"
#include "search/scheduler/deepening_search.hpp"

namespace bt::search {
namespace {

using Kind = Transpositions::Kind;

constexpr std::uint64_t long_path = 1024;
// Of a search that is behind in the race to a proof.
constexpr double trailing_weight = 0.03;
// Of a node that is looked up in a table, beside one that is looked up in the kernel's cache.
constexpr double cost_of_table = 10;

// A*. With several weights it takes the next after each better solution, and ends with the last.
class BestFirstSearch : public Search {
public:
    BestFirstSearch(ProvingContext& context, std::vector<double> weights)
        : context_(context), weights_(std::move(weights)) {}

    const char* name() const override { return "best-first"; }
    bool is_ready() override { return !weights_.empty(); }
    double promise() const override { return proved_ == context_.proof.ceiling() ? 1 : 0; }

    void run(std::uint64_t nodes) override {
        if (!root_) root_ = visit_root(context_);
        if (!root_) return;
        if (!queue_) queue_.emplace(context_, *root_, weights_.front());
        const Gain best = context_.incumbent.best();
        const Gain ceiling = context_.proof.ceiling();
        const BestFirstQueue::End end = queue_->search(nodes);
        if (context_.proof.ceiling() < ceiling) proved_ = context_.proof.ceiling();
        if (end == BestFirstQueue::End::out_of_memory) {
            weights_.clear();
        } else if (weights_.front() > 1 && context_.incumbent.best() > best) {
            weights_.erase(weights_.begin());
        } else if (end != BestFirstQueue::End::met_cycle) {
            return;
        }
        queue_.reset();
        context_.resources.memory.reclaim();
    }

private:
    ProvingContext& context_;
    std::vector<double> weights_;
    std::optional<OpenOrigin> root_;
    std::optional<BestFirstQueue> queue_;
    std::optional<Gain> proved_;  // the last ceiling that it was the first to prove
};

bool merges_by_key(const Context& context) {
    return (names_to_merge_by(context) & BT_SHOW_KEY) != 0;
}

Kind quickest_kind(const Context& context) {
    if (!merges_by_key(context)) return Kind::none;
    return host::caches_keys(context.model) ? Kind::cache : Kind::table;
}

ScheduledSearch racing(std::unique_ptr<Search> search, double node_cost) {
    return {.search = std::move(search),
            .least_weight = trailing_weight,
            .node_cost = node_cost,
            .set_up = 1};
}

}  // namespace

std::vector<ScheduledSearch> deepening_searches(ProvingContext& context) {
    const Kind kind = quickest_kind(context);
    std::vector<ScheduledSearch> searches;
    searches.push_back(racing(std::make_unique<DeepeningSearch>(context, kind), 1));
    if (kind == Kind::cache)
        searches.push_back(
            racing(std::make_unique<DeepeningSearch>(context, Kind::table), cost_of_table));
    return searches;
}

bool seems_endless(const Context& context) {
    return context.cycles.has_seen_one() ||
           (!context.cycles.is_refusing() && context.meter.depth() >= long_path &&
            context.incumbent.best() == no_gain && context.resources.memory.is_half_spent());
}

Scheduler& EndlessPaths::scheduler() {
    if (scheduler_) return *scheduler_;
    const Kind kind = quickest_kind(context_);
    const double cost = kind == Kind::table ? 2 : 4 * cost_of_table;
    std::vector<ScheduledSearch> searches;
    searches.push_back(racing(std::make_unique<DeepeningSearch>(context_, kind), 1));
    if (merges_by_key(context_))
        searches.push_back(
            racing(std::make_unique<BestFirstSearch>(context_, std::vector{1.0}), cost));
    // For a solution long before a proof.
    if (context_.model.has_guide()) {
        searches.push_back(racing(
            std::make_unique<BestFirstSearch>(context_, std::vector<double>{5, 3, 2, 1.5, 1.25}),
            cost));
        if (context_.goal() == Goal::first) searches.back().least_weight = 1;
    }
    return scheduler_.emplace(context_, std::move(searches));
}

bool EndlessPaths::keep_pace(double nodes) {
    if (seems_endless(context_)) return true;
    const auto depth = static_cast<double>(context_.meter.depth());
    if (context_.role == Role::helper) return depth > 64 * long_path;
    const Gain best = context_.incumbent.best();
    is_suspect_ |= context_.cycles.suspects_one() &&
                   (best == no_gain || relative_gap(best, context_.proof.ceiling()) > 0.5);
    const double owed = std::max(depth < long_path ? 0 : depth * depth / (16 * long_path),
                                 is_suspect_ ? 32 * nodes : 0);
    if (owed > 0) scheduler().run([&] { return scheduler_->nodes() >= owed; });
    return false;
}

void EndlessPaths::search() {
    if (context_.is_over() || context_.role == Role::helper) return;
    context_.note("a path need not end, so auto goes on with deepening and best-first");
    context_.frontier.fill(whole_tree(context_.model));
    context_.resources.memory.reclaim();
    if (context_.goal() == Goal::best && !context_.model.has_bound())
        context_.advise(
            "the model has no bound, so a proof must see every state; if no step gains anything, "
            "add a bound that returns 0");
    scheduler().run();
}

}  // namespace bt::search
