#include "maximal_network_model.hpp"

#include <algorithm>
#include <bt/cpu.hpp>
#include <numeric>
#include <utility>

namespace clique {
namespace {

// A maximal clique holds the pivot or a stranger to it, so only those need a branch.
void find_branches(MaximalNetworkModel::State& s) {
    std::span<const std::uint64_t> spared;
    int most = -1;
    const auto try_pivot = [&](Member pivot) {
        const auto row = s.neighbourhood->row(pivot);
        int shared = 0;
        for (std::size_t word = 0; word < row.size(); ++word)
            shared += std::popcount(row[word] & s.candidates[word]);
        if (shared <= most) return;
        most = shared;
        spared = row;
    };
    std::ranges::for_each(s.excluded, try_pivot);
    for_each_member(s.candidates, try_pivot);
    s.is_maximal = most < 0;
    s.branches.clear();
    for_each_member(s.candidates, [&](Member member) {
        if (!contains(spared, member)) s.branches.push_back(member);
    });
}

EdgeBlocks edges_of(const Graph& graph) {
    EdgeBlocks edges(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        bt::throw_if_stopped();
        const auto add = [&](std::size_t other) {
            if (other < vertex) edges[vertex].push_back({vertex, static_cast<Vertex>(other)});
        };
        graph.neighbours[vertex].for_each(add, graph.words());
    }
    return edges;
}

}  // namespace

MaximalNetworkModel::MaximalNetworkModel(const Graph& graph)
    : MaximalNetworkModel(
          std::make_shared<const Network>(edges_of(graph), graph.labels, std::vector<Weight>{})) {}

MaximalNetworkModel::MaximalNetworkModel(std::shared_ptr<const Network> network)
    : MaximalNetworkModel(*network) {
    own_network_ = std::move(network);
}

MaximalNetworkModel::MaximalNetworkModel(const Network& network)
    : network_(network), starts_(network.size() + 1), later_(network.edges()) {
    for (Vertex vertex = 0; vertex < network.size(); ++vertex) {
        throw_if_stopped_at(vertex);
        Weight total = network.weight(vertex);
        for (const Vertex other : network.earlier(vertex)) {
            ++starts_[other];
            total += network.weight(other);
        }
        root_bound_ = std::max(root_bound_, total);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Vertex vertex = 0; vertex < network.size(); ++vertex) {
        throw_if_stopped_at(vertex);
        for (const Vertex other : network.earlier(vertex)) later_[--starts_[other]] = vertex;
    }
}

// The pivot would show the same, but only once the neighbourhood is made, which inside a large
// clique takes the square of its size for each vertex.
bool MaximalNetworkModel::ends_no_clique(Vertex vertex, std::span<const Vertex> later) const {
    if (later.empty()) return false;
    const std::span own = network_.earlier(vertex);
    const std::span next = network_.earlier(later.back());
    if (next.size() <= own.size()) return false;
    thread_local std::vector<bool> is_next;
    is_next.resize(std::max(is_next.size(), network_.size()));
    for (const Vertex other : next) is_next[other] = true;
    const bool is_covered =
        std::ranges::all_of(own, [](Vertex other) -> bool { return is_next[other]; });
    for (const Vertex other : next) is_next[other] = false;
    return is_covered;
}

void MaximalNetworkModel::apply(State& s, Choice choice) const {
    if (!s.neighbourhood) {
        const std::span later(later_.data() + starts_[choice.vertex],
                              later_.data() + starts_[choice.vertex + 1]);
        if (ends_no_clique(choice.vertex, later)) {
            // The first vertex has no earlier neighbours, so this leaves no branch.
            s.neighbourhood = std::make_shared<const Neighbourhood>(network_, 0);
            return;
        }
        s.neighbourhood = std::make_shared<const Neighbourhood>(network_, choice.vertex, later);
        s.candidates = s.neighbourhood->all();
        s.excluded.resize(later.size());
        std::iota(s.excluded.begin(), s.excluded.end(),
                  static_cast<Member>(s.neighbourhood->size()));
    } else {
        const Member added = s.branches[choice.place];
        for (std::size_t place = 0; place < choice.place; ++place) {
            remove_member(s.candidates, s.branches[place]);
            s.excluded.push_back(s.branches[place]);
        }
        std::erase_if(s.excluded,
                      [&](Member other) { return !contains(s.neighbourhood->row(other), added); });
        for (std::size_t word = 0; word < s.candidates.size(); ++word)
            s.candidates[word] &= s.neighbourhood->row(added)[word];
    }
    bt::with_best_cpu([&] { find_branches(s); });
}

// For `keep` and a cutoff.
Weight MaximalNetworkModel::bound(const State& s) const {
    if (!s.neighbourhood) return root_bound_;
    Members members = s.candidates;
    std::vector<Bounded> order;
    s.neighbourhood->colour(members, order);
    return order.empty() ? 0 : order.back().bound;
}

}  // namespace clique
