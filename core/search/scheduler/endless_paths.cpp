// The weights and costs were tried on 15-puzzles, Rush Hour, Top Spin and paths of a knight.
#include "search/scheduler/endless_paths.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "search/engines/best_first_queue.hpp"
#include "search/engines/dive_worker.hpp"
#include "search/engines/expansion.hpp"

namespace bt::search {
namespace {

using TableKind = Transpositions::Kind;

constexpr std::uint64_t long_path = 1024;
// Of a search that is behind in the race to a proof.
constexpr double trailing_weight = 0.03;
// Of a node that is looked up in a table, beside one that is looked up in the kernel's cache.
constexpr double cost_of_table = 10;

// A*. With several weights it takes the next after each better solution, and ends with the last.
class BestFirstSearch : public Search {
public:
    BestFirstSearch(ProvingContext& context, std::vector<double> weights, Racer racer)
        : context_(context), weights_(std::move(weights)), racer_(std::move(racer)) {}

    const char* name() const override { return "best-first"; }
    bool is_ready() override { return !weights_.empty(); }
    double promise() const override { return racer_.standing(); }

    void run(std::uint64_t nodes) override {
        if (!root_) root_ = visit_root(context_);
        if (!root_) return;
        if (!queue_) queue_.emplace(context_, *root_, weights_.front());
        const Gain best = context_.incumbent.best();
        const std::uint64_t first = context_.meter.nodes();
        const BestFirstQueue::End end = queue_->search(nodes);
        racer_.spend(static_cast<double>(context_.meter.nodes() - first));
        if (weights_.front() == 1) {
            racer_.reach(queue_->proved_ceiling());
            racer_.hear_of_keys(queue_->lookups());
        }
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
    Racer racer_;
    std::optional<OpenOrigin> root_;
    std::optional<BestFirstQueue> queue_;
};

bool merges_by_key(const Context& context) {
    return (names_to_merge_by(context) & BT_SHOW_KEY) != 0;
}

TableKind quickest_kind(const Context& context) {
    if (!merges_by_key(context)) return TableKind::none;
    return host::caches_keys(context.model) ? TableKind::cache : TableKind::table;
}

template <class Racing, class Setting>
ScheduledSearch racing(ProvingContext& context, const Setting& setting, const Racer& racer) {
    return {.search = std::make_unique<Racing>(context, setting, racer),
            .least_weight = trailing_weight,
            .node_cost = racer.node_cost(),
            .set_up = 1};
}

std::vector<ScheduledSearch> searches_for_cycles(ProvingContext& context) {
    const TableKind kind = quickest_kind(context);
    const Racer first(1);
    const Racer rival = first.rival(kind == TableKind::table ? 2 : 3 * cost_of_table);
    std::vector<ScheduledSearch> searches;
    searches.push_back(racing<DeepeningSearch>(context, kind, first));
    if (merges_by_key(context))
        searches.push_back(racing<BestFirstSearch>(context, std::vector{1.0}, rival));
    // For a solution long before a proof.
    if (context.model.has_guide()) {
        const std::vector<double> weights{5, 3, 2, 1.5, 1.25};
        searches.push_back(racing<BestFirstSearch>(context, weights, rival));
        if (context.goal() == Goal::first) searches.back().least_weight = 1;
    }
    return searches;
}

}  // namespace

std::vector<ScheduledSearch> deepening_searches(ProvingContext& context) {
    const TableKind kind = quickest_kind(context);
    std::vector<ScheduledSearch> searches;
    const Racer first(1);
    searches.push_back(racing<DeepeningSearch>(context, kind, first));
    if (kind == TableKind::cache)
        searches.push_back(
            racing<DeepeningSearch>(context, TableKind::table, first.rival(cost_of_table)));
    return searches;
}

bool seems_endless(const Context& context) {
    if (context.cycles.has_seen_one()) return true;
    const std::uint64_t depth = context.meter.depth();
    if (depth < long_path || context.cycles.is_refusing()) return false;
    const system::MemoryBudget& memory = context.resources.memory;
    const Bytes path = depth * bytes_per_depth(context.model);
    // Under a small limit, it may be the instance that has filled the memory.
    const bool may_be_the_cause = context.model.states_own_memory() || path > (Bytes{12} << 20);
    return context.incumbent.best() == no_gain && may_be_the_cause &&
           path + memory.untracked() > memory.limit() / 8 * 7;
}

EndlessPaths::EndlessPaths(ProvingContext& context)
    : context_(context),
      trial_memory_(context.resources.memory.limit() / 16,
                    system::MemoryBudget::Covers::reservations) {}

bool EndlessPaths::keep_pace(double nodes) {
    if (seems_endless(context_)) return true;
    const auto depth = static_cast<double>(context_.meter.depth());
    if (context_.role == Role::helper) return depth > 64 * long_path;
    const bool is_suspect = context_.cycles.suspects_one();
    const double owed = is_suspect          ? std::max(depth * depth / 16, 32 * nodes)
                        : depth < long_path ? 0
                                            : depth * depth / (16 * long_path);
    if (owed <= trial_nodes_) return false;
    const double nodes_now = owed - std::exchange(trial_nodes_, owed);
    // A solution shows that a path of about that length ends.
    if (const auto best = context_.incumbent.solution();
        best && depth < 2 * static_cast<double>(best->path.size()))
        return false;
    if (!trial_)
        trial_.emplace(context_, merges_by_key(context_) ? TableKind::table : TableKind::none,
                       Racer(1), &trial_memory_);
    context_.incumbent.credit(trial_->name());
    trial_->run(static_cast<std::uint64_t>(std::min(nodes_now, 1e18)));
    return seems_endless(context_);
}

// With no key to show a cycle, a path that never ends looks just like a long one.
void advise_on_long_path(Context& context) {
    if (is_limit(context.stop.reason()) && !context.model.has_own_branching() &&
        context.meter.depth() >= 16 * long_path && !context.incumbent.has_any())
        context.advise(
            "a path grew very long, and no solution was found; if paths need not end, as when a "
            "move can be taken back, use the strategy auto or deepening, with the goal first or "
            "best");
}

void EndlessPaths::search() {
    if (context_.is_over() || context_.role == Role::helper) return;
    context_.note("a path need not end, so auto goes on with deepening and best-first");
    trial_.reset();
    context_.frontier.fill(whole_tree(context_.model));
    context_.resources.memory.reclaim();
    if (context_.goal() == Goal::best && !context_.model.has_bound())
        context_.advise(
            "the model has no bound, so a proof must see every state; if no step gains anything, "
            "add a bound that returns 0");
    Scheduler(context_, searches_for_cycles(context_)).run();
}

}  // namespace bt::search
