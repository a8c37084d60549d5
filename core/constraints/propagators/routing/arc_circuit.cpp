// A circuit, or routes through a depot, with a Boolean for each arc.
#include <algorithm>
#include <vector>

#include "constraints/propagators/arithmetic/at_most_one.hpp"
#include "constraints/propagators/routing/no_short_cycle.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// It has one arc at most from a node to another.
class ArcGraph {
public:
    struct Exit {
        std::uint32_t head;
        View is_taken;
    };
    struct Node {
        std::vector<Exit> exits;  // by head
        std::optional<Cell> choice;
    };

    explicit ArcGraph(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

    std::size_t size() const { return nodes_.size(); }
    // A depot has no choice, and a chain ends before it.
    std::uint32_t next(const Store& store, std::size_t node) const {
        const auto& [exits, choice] = nodes_[node];
        if (!choice || store.cell(*choice) < 0) return no_node;
        const std::uint32_t head = exits[store.word(*choice)].head;
        return nodes_[head].choice ? head : no_node;
    }
    bool may_take(const Store& store, std::size_t tail, std::size_t head) const {
        return !store.is_false(arc(tail, head));
    }
    template <class Why>
    bool take(Store& store, std::size_t tail, std::size_t head, const Why& why) const {
        return store.set(arc(tail, head), why);
    }
    template <class Why>
    bool forbid(Store& store, std::size_t tail, std::size_t head, const Why& why) const {
        return store.set(~arc(tail, head), why);
    }
    void add_taken(Explanation& why, std::size_t tail, std::size_t head) const {
        why.add(arc(tail, head));
    }
    void add_forbidden(Explanation& why, std::size_t tail, std::size_t head) const {
        why.add(~arc(tail, head));
    }

private:
    Literal arc(std::size_t tail, std::size_t head) const {
        const std::vector<Exit>& exits = nodes_[tail].exits;
        const auto exit = std::ranges::lower_bound(exits, head, {}, &Exit::head);
        return exit != exits.end() && exit->head == head ? exit->is_taken >= 1 : never;
    }

    std::vector<Node> nodes_;
};

// Arcs to the same head become one, which is taken if one of them is.
void merge_parallel(Builder& builder, std::vector<ArcGraph::Exit>& exits) {
    std::ranges::stable_sort(exits, {}, &ArcGraph::Exit::head);
    std::size_t kept = 0;
    for (std::size_t first = 0, end = 0; first < exits.size(); first = end) {
        std::vector<View> ways;
        for (; end < exits.size() && exits[end].head == exits[first].head; ++end)
            ways.push_back(exits[end].is_taken);
        exits[kept++] = exits[first];
        if (ways.size() == 1) continue;
        const Literal any = builder.new_boolean();
        exits[kept - 1].is_taken = indicator_of(any);
        ways.push_back(indicator_of(~any));
        post_at_most_one(builder, ways, true);
    }
    exits.resize(kept);
}

}  // namespace

void ArcCircuit::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    const std::size_t first_node = has_depot ? 1 : 0;
    if (nodes > arcs.size() + first_node) throw Contradiction{};
    builder.grow(2 * sizeof(ArcGraph::Exit) * arcs.size());
    std::vector<ArcGraph::Node> graph(nodes);
    std::vector<std::vector<View>> entries(nodes);
    for (const auto& [tail, head, is_taken] : arcs) {
        if (builder.max(is_taken) == 0) continue;
        if (tail >= first_node) graph[tail].exits.push_back({head, is_taken});
        entries[head].push_back(is_taken);
    }
    std::vector<View> watched;
    for (std::size_t node = first_node; node < nodes; ++node) {
        post_at_most_one(builder, entries[node], true);
        merge_parallel(builder, graph[node].exits);
        std::vector<View> ways;
        for (const auto& [head, is_taken] : graph[node].exits) {
            ways.push_back(is_taken);
            watched.push_back(is_taken);
            if (head == node && !has_depot) watched.push_back(-is_taken);
        }
        graph[node].choice = post_choice(builder, ways);
    }
    if (builder.keeps_rows()) {
        Tour tour{nodes, has_depot, {}};
        for (const auto& [tail, head, is_taken] : arcs) tour.arcs.push_back({tail, head, is_taken});
        builder.add_tour(std::move(tour));
    }
    // It runs after the choices, which have a higher priority.
    builder.add(
        std::make_unique<NoShortCycle<ArcGraph>>(
            ArcGraph(std::move(graph)), has_depot ? CycleOf::no_nodes : CycleOf::some_nodes),
        {Priority::linear, 4 + 3 * nodes});
    for (const View b : watched) builder.on_min(b);
}

}  // namespace bt::cp
