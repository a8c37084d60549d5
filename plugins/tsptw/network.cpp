#include "network.hpp"

#include <algorithm>
#include <bt/stop.hpp>

namespace tsptw {
namespace {

Matrix shortest_times(Matrix times) {
    for (std::size_t via = 1; via < times.size(); ++via) {
        if (via % 32 == 0) bt::throw_if_stopped();
        for (std::vector<Time>& from : times) {
            for (std::size_t to = 0; to < times.size(); ++to)
                from[to] = std::min(from[to], from[via] + times[via][to]);
        }
    }
    return times;
}

}  // namespace

Network::Network(const Instance& instance)
    : shortest(shortest_times(instance.travel)),
      soonest(instance.size()),
      out_of(instance.size()),
      into(instance.size()),
      deadlines(instance.size()) {
    const auto size = static_cast<Node>(instance.size());
    for (Node node = 0; node < size; ++node)
        soonest[node] = std::max(instance.earliest[node], instance.earliest[0] + shortest[0][node]);

    // An arc is of no use if it is late, or if a third node fits neither before nor after it.
    const auto is_usable = [&](Node from, Node to) {
        const Time arrival = soonest[from] + instance.travel[from][to];
        if (arrival > instance.latest[to] || (from == to && size > 1)) return false;
        for (Node third = 1; third < size; ++third) {
            const Time left = std::max(soonest[third] + shortest[third][from], soonest[from]);
            const bool before = from != 0 && left <= instance.latest[from] &&
                                left + instance.travel[from][to] <= instance.latest[to];
            const bool after = to != 0 && std::max(arrival, soonest[to]) + shortest[to][third] <=
                                              instance.latest[third];
            if (!before && !after && third != from && third != to) return false;
        }
        return true;
    };
    for (Node from = 0; from < size; ++from) {
        if (from % 32 == 31) bt::throw_if_stopped();
        for (Node to = 0; to < size; ++to) {
            if (from != to)
                deadlines[from].push_back({to, instance.latest[to] - shortest[from][to]});
            if (!is_usable(from, to)) continue;
            out_of[from].push_back({to, instance.travel[from][to]});
            into[to].push_back({from, instance.travel[from][to]});
        }
    }
    for (auto* lists : {&out_of, &into, &deadlines}) {
        for (std::vector<Arc>& arcs : *lists) std::ranges::stable_sort(arcs, {}, &Arc::time);
    }
}

}  // namespace tsptw
