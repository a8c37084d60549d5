#include "last_vertices.hpp"

#include <algorithm>

namespace clique {
namespace {

Weight weight_of_earlier(const Network& network, Vertex vertex) {
    if (!network.has_weights()) return std::ssize(network.earlier(vertex));
    Weight total = 0;
    for (const Vertex other : network.earlier(vertex)) total += network.weight(other);
    return total;
}

// From the highest colour down.
Weight greedy_weight(const Neighbourhood& neighbourhood, const std::vector<Bounded>& order) {
    Members open = neighbourhood.all();
    Weight total = 0;
    for (auto entry = order.rbegin(); entry != order.rend(); ++entry) {
        if (!contains(open, entry->member)) continue;
        total += neighbourhood.weight(entry->member);
        for (std::size_t word = 0; word < open.size(); ++word)
            open[word] &= neighbourhood.row(entry->member)[word];
    }
    return total;
}

}  // namespace

std::vector<Bounded> last_vertices(const Network& network) {
    // Colouring takes the square of a neighbourhood's size. A larger one is left to the search,
    // which has threads, and has a solution to show at a limit.
    constexpr std::size_t most_coloured = 256;
    std::vector<Bounded> vertices;
    std::vector<Bounded> order;
    Weight found = -1;
    Vertex finder = 0;
    for (Vertex vertex = 0; vertex < network.size(); ++vertex) {
        if (vertex % 64 == 63) bt::throw_if_stopped();
        if (vertex + 8 < network.size()) __builtin_prefetch(network.earlier(vertex + 8).data());
        const Weight own = network.weight(vertex);
        Weight bound = own + weight_of_earlier(network, vertex);
        if (bound <= found) continue;
        if (network.earlier(vertex).size() <= most_coloured) {
            const Neighbourhood neighbourhood(network, vertex);
            Members members = neighbourhood.all();
            neighbourhood.colour(members, order);
            bound = own + (order.empty() ? 0 : order.back().bound);
            if (bound <= found) continue;
            if (const Weight weight = own + greedy_weight(neighbourhood, order); weight > found) {
                found = weight;
                finder = vertex;
            }
        }
        vertices.push_back({vertex, bound});
    }
    std::erase_if(vertices, [&](const Bounded& entry) {
        return entry.bound <= found && entry.member != finder;
    });
    std::ranges::stable_sort(vertices, {}, &Bounded::bound);
    return vertices;
}

}  // namespace clique
