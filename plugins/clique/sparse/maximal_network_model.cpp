#include "maximal_network_model.hpp"

#include <algorithm>
#include <numeric>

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

}  // namespace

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

void MaximalNetworkModel::apply(State& s, Choice choice) const {
    if (!s.neighbourhood) {
        const std::span later(later_.data() + starts_[choice.vertex],
                              later_.data() + starts_[choice.vertex + 1]);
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
    find_branches(s);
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
