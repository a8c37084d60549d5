// Searches the first levels in full. Below them it follows the guide to one solution, and backs up
// only out of a dead end. What it passes over goes into the bound.
#include <algorithm>
#include <array>
#include <vector>

#include "host/kernels.hpp"
#include "search/expansion.hpp"
#include "search/origin.hpp"
#include "search/state_store.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

class Heuristic {
public:
    Heuristic(Job& job, std::size_t exact_depth)
        : job_(job), exact_depth_(exact_depth), states_(job.model()) {}

    void search(const OpenOrigin& root) {
        states_.push(root.state.get());
        waiting_.push_back({0, 0, 0, 0, root.ceiling, 0});
        while (!waiting_.empty() && !job_.stopped()) {
            const Node node = waiting_.back();
            if (!job_.may_improve(node.ceiling)) {
                waiting_.pop_back();
                if (node.depth > exact_depth_) end_greedy_descent();
                continue;
            }
            // Solutions, and cuts that leave no child, end a descent. A dead end does not.
            const std::size_t siblings = waiting_.size() - 1;
            const bool may_drop =
                job_.model().type().choices_to_beat != nullptr && job_.best() != no_gain;
            const std::optional<bt_tally> tally = expand(node);
            if (!tally) break;
            const bool childless = waiting_.size() == siblings;
            const bool dead_end = tally->nodes == 0 && !may_drop;
            if (node.depth >= exact_depth_ && childless && !dead_end) end_greedy_descent();
            if (job_.resources().limits.gap) job_.prove(ceiling());
        }
        job_.prove(ceiling());
    }

    bool visit(const bt_node& child) {
        path_.push_back(child.position);
        if (child.kind == BT_NODE_SOLUTION) {
            job_.offer(path_, child.gain);
        } else {
            const Gain ceiling = std::min(child.ceiling, parent_ceiling_);
            waiting_.push_back(
                {states_.size(), path_.size(), child.position, child.gain, ceiling, child.guess});
            states_.push(child.state);
        }
        path_.pop_back();
        return true;
    }

private:
    struct Node {
        std::size_t state, depth;
        std::uint64_t position;
        Gain gain, ceiling, guess;
    };

    // Puts the top node's children in its place, the most hopeful on top. At a stop it stays.
    std::optional<bt_tally> expand(const Node& node) {
        if (node.depth != 0) {
            path_.resize(node.depth - 1);
            path_.push_back(node.position);
        }
        marks_.resize(node.depth + 1, states_.size());
        states_.truncate(marks_.back());

        const auto first = static_cast<std::ptrdiff_t>(waiting_.size());
        const void* state = states_[node.state];
        parent_ceiling_ = node.ceiling;
        const std::optional<bt_tally> tally = expand_batch(
            job_, {&state, 1}, {&node.gain, 1}, node.depth, host::observer_of(*this, BT_SHOW_GUESS),
            [&](std::size_t /*index*/) { return path_; });
        if (!tally) return std::nullopt;

        const bool guided = job_.model().has_guide();
        std::sort(waiting_.begin() + first, waiting_.end(), [&](const Node& a, const Node& b) {
            return guided && a.guess != b.guess ? a.guess < b.guess : a.position > b.position;
        });
        waiting_.erase(waiting_.begin() + first - 1);
        return tally;
    }

    void end_greedy_descent() {
        for (; !waiting_.empty() && waiting_.back().depth > exact_depth_; waiting_.pop_back()) {
            passed_over_ = std::max(passed_over_, waiting_.back().ceiling);
        }
    }

    Gain ceiling() const {
        Gain result = passed_over_;
        for (const Node& node : waiting_) result = std::max(result, node.ceiling);
        return result;
    }

    Job& job_;
    std::size_t exact_depth_;
    StateStore states_;
    std::vector<std::size_t> marks_;  // by depth: the states that are still needed there
    std::vector<Node> waiting_;
    Path path_;
    Gain parent_ceiling_ = unlimited;
    Gain passed_over_ = no_gain;
};

void search(Job& job, const Parameters& options) {
    if (!job.model().has_guide())
        job.note("the model has no guide or bound, so heuristic follows the order of choices");
    job.uses_kernel(host::expand_name(job.model()));
    if (const std::optional<OpenOrigin> root = visit_root(job)) {
        Heuristic(job, static_cast<std::size_t>(options.integer("exact_depth"))).search(*root);
    }
}

constexpr std::array options{
    integer_parameter("exact_depth", "2", 0, INT64_MAX, "the levels that are searched in full"),
};

}  // namespace

extern const Strategy heuristic{
    .name = "heuristic",
    .summary = "the first levels in full, each finished greedily by guide",
    .options = options,
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = search,
};

}  // namespace bt::search
