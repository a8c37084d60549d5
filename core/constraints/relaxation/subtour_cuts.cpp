// Some arc must leave a set of nodes, unless the tour lies wholly inside it or outside it. The sets
// are those that Stoer and Wagner's search for a minimum cut (1997) meets.
#include <algorithm>
#include <array>
#include <map>
#include <queue>
#include <utility>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {
namespace {

class SubtourSeparator {
public:
    SubtourSeparator(const CutContext& context, const RelaxedTour& tour,
                     std::vector<IntegerRow>& cuts)
        : context_(context),
          tour_(tour),
          cuts_(cuts),
          first_cut_(cuts.size()),
          members_(tour.nodes),
          edges_(tour.nodes),
          loops_(tour.nodes) {
        for (Index node = 0; node < tour.nodes; ++node) members_[node] = {node};
        for (const RelaxedTour::Arc& arc : tour.arcs) {
            const double value = value_of(arc, context.simplex);
            if (value < 1e-6) continue;
            if (arc.tail == arc.head) loops_[arc.tail] += value;
            if (arc.tail == arc.head) continue;
            edges_[arc.tail][arc.head] += value;
            edges_[arc.head][arc.tail] += value;
        }
        context.work += 2 * tour.arcs.size() + 100 * tour.nodes;
    }

    void separate() {
        constexpr std::size_t most_cuts = 30;
        // A path of whole arcs need not be cut.
        for (Index node = tour_.has_depot ? 1 : 0; node < tour_.nodes; ++node) {
            while (cuts_.size() < first_cut_ + most_cuts) {
                const auto whole = std::ranges::find_if(edges_[node], [&](const auto& edge) {
                    return edge.second > 1 - 1e-6 && (edge.first != 0 || !tour_.has_depot);
                });
                if (whole == edges_[node].end()) break;
                merge(node, whole->first);
            }
        }
        for (Index first = 0; first < tour_.nodes; ++first) {
            while (!edges_[first].empty() && cuts_.size() < first_cut_ + most_cuts)
                merge_last_two(first);
        }
    }

private:
    // Of the order in which each node is the most tightly joined to those before it.
    void merge_last_two(Index first) {
        std::vector<double> ties(tour_.nodes);
        std::priority_queue<std::pair<double, Index>> queue;
        Index last = first, before = first;
        for (queue.emplace(0, first); !queue.empty();) {
            const Index node = queue.top().second;
            queue.pop();
            if (std::exchange(ties[node], -1) < 0) continue;
            before = std::exchange(last, node);
            for (const auto& [other, value] : edges_[node]) {
                if (ties[other] >= 0) queue.emplace(ties[other] += value, other);
            }
            context_.work += 10 + 15 * edges_[node].size();
        }
        merge(before, last);
    }

    void merge(Index kept, Index gone) {
        for (const auto& [other, value] : std::exchange(edges_[gone], {})) {
            edges_[other].erase(gone);
            if (other != kept) edges_[other][kept] = edges_[kept][other] += value;
        }
        for (const Index node : std::exchange(members_[gone], {})) members_[kept].push_back(node);
        double crossing = 0;
        for (const auto& [other, value] : edges_[kept]) crossing += value;
        context_.work += 100 + 10 * edges_[kept].size();
        if (crossing < 1.95 && members_[kept].size() < tour_.nodes)
            cut_off(members_[kept], crossing / 2);
    }

    // One arc leaves each node, so it is enough to count those that stay inside.
    void cut_off(const std::vector<Index>& set, double leaving) {
        std::vector<bool> is_inside(tour_.nodes);
        for (const Index node : set) is_inside[node] = true;
        if (tour_.has_depot ? is_inside[0] : 2 * set.size() > tour_.nodes) is_inside.flip();
        // On each side, the node that is surest to be visited.
        std::array<Index, 2> surest{no_index, no_index};
        for (Index node = 0; node < tour_.nodes; ++node) {
            Index& best = surest[is_inside[node] ? 1 : 0];
            if (best == no_index || loops_[node] < loops_[best]) best = node;
        }
        if (tour_.has_depot) surest[0] = no_index;
        if (leaving + loops_[surest[1]] + (tour_.has_depot ? 0 : loops_[surest[0]]) > 0.975) return;
        IntegerRow cut = row_of_arcs(
            tour_.arcs, std::ranges::count(is_inside, true) - 1, [&](Index tail, Index head) {
                const bool is_excuse = tail == head && (tail == surest[0] || tail == surest[1]);
                return (is_inside[tail] && is_inside[head] ? 1 : 0) - (is_excuse ? 1 : 0);
            });
        context_.work += 2 * tour_.arcs.size() + 30 * cut.entries.size();
        double activity = 0;
        for (const auto& [column, coefficient] : cut.entries)
            activity += static_cast<double>(coefficient) * context_.simplex.value(column);
        if (!cut.entries.empty() && activity > static_cast<double>(*cut.most) + 0.02)
            cuts_.push_back(std::move(cut));
    }

    const CutContext& context_;
    const RelaxedTour& tour_;
    std::vector<IntegerRow>& cuts_;
    std::size_t first_cut_;
    // By node. One that has been merged into another has none.
    std::vector<std::vector<Index>> members_;
    std::vector<std::map<Index, double>> edges_;
    std::vector<double> loops_;
};

}  // namespace

void find_subtour_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    for (const RelaxedTour& tour : context.program.tours)
        SubtourSeparator(context, tour, cuts).separate();
}

}  // namespace bt::cp
