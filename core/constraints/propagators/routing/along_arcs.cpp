// A quantity changes by the weight of each arc that is taken. Each node has a propagator, which
// looks at the arcs that leave it and enter it.
#include <memory>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Each node has a cell with its predecessor, or -1 until that is known.
class ArcsOfNode final : public Propagator {
public:
    ArcsOfNode(std::shared_ptr<const AlongArcs> kind, std::size_t node, Cell predecessors)
        : kind_(std::move(kind)), node_(node), predecessors_(predecessors) {}

    bool propagate(Store& store) const override {
        const std::vector<View>& successors = kind_->arcs->successors;
        const View next = successors[node_];
        store.charge(store.is_fixed(next) ? 0 : 2 * successors.size());
        for (Value head = store.min(next); head <= store.max(next);
             head = store.next(next, head + 1)) {
            if (!follow(store, node_, as_index(head))) return false;
        }
        if (const Value tail = store.cell(predecessors_ + node_); tail >= 0)
            return follow(store, as_index(tail), node_);
        return follow_entries(store);
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        const std::size_t tail = detail / 4;
        const View next = kind_->arcs->successors[tail];
        const auto [from, gap, to] = arc_of(tail, as_index(why.min(next)), detail % 4);
        why.add_equal(next, why.min(next));
        why.add(from >= literal.bound + to.offset - gap);
    }

    std::optional<Inference> inference_behind(const Store& store,
                                              std::uint32_t detail) const override {
        const View next = kind_->arcs->successors[detail / 4];
        const Value head = store.min(next);
        const auto [from, gap, to] = arc_of(detail / 4, as_index(head), detail % 4);
        return Inference{{{1, from.var}, {1, to.var ^ 1}},
                         Wide{to.offset} - from.offset - gap,
                         {next >= head, next <= head}};
    }

private:
    // from + gap <= to
    struct Step {
        View from;
        Value gap;
        View to;
    };

    // Ways 0 and 1 say that the quantity grows by at least the weight, and 2 and 3 by at most that.
    Step arc_of(std::size_t tail, std::size_t head, std::size_t way) const {
        Step step{kind_->leaving[tail], kind_->arcs->weight(tail, head), kind_->arriving[head]};
        if (way >= 2) step = {step.to, -step.gap, step.from};
        return way % 2 == 0 ? step : Step{-step.to, step.gap, -step.from};
    }

    bool note_predecessor(Store& store, std::size_t tail, std::size_t head) const {
        const Value known = store.cell(predecessors_ + head);
        if (known < 0) store.set_cell(predecessors_ + head, as_value(tail));
        return known < 0 || as_index(known) == tail || store.fail([&](Explanation& why) {
            for (const std::size_t node : {as_index(known), tail})
                why.add_equal(kind_->arcs->successors[node], as_value(head));
        });
    }

    bool follow(Store& store, std::size_t tail, std::size_t head) const {
        const View next = kind_->arcs->successors[tail];
        const bool is_taken = store.is_fixed(next) && store.min(next) == as_value(head);
        if (is_taken && !note_predecessor(store, tail, head)) return false;
        if (tail == head) return true;
        const std::size_t ways = kind_->may_wait && !kind_->arcs->is_depot(head) ? 2 : 4;
        for (std::size_t way = 0; way < ways; way += is_taken ? 1 : 2) {
            const Step step = arc_of(tail, head, way);
            const Value least = store.min(step.from) + step.gap;
            if (is_taken) {
                if (!store.set(step.to >= least, Lazily(4 * tail + way))) return false;
            } else if (least > store.max(step.to)) {
                return store.remove(next, as_value(head), [&](Explanation& why) {
                    why.add_max(step.to);
                    why.add(step.from >= why.max(step.to) + 1 - step.gap);
                });
            }
        }
        return true;
    }

    bool follow_entries(Store& store) const {
        const std::vector<View>& successors = kind_->arcs->successors;
        store.charge(successors.size());
        for (std::size_t tail = 0; tail < successors.size(); ++tail) {
            if (store.contains(successors[tail], as_value(node_)) && !follow(store, tail, node_))
                return false;
        }
        return true;
    }

    std::shared_ptr<const AlongArcs> kind_;
    std::size_t node_;
    Cell predecessors_;
};

// Between the nodes that are no depots, and are left with the load that they are reached with.
void add_loaded_arcs(Builder& builder, const AlongArcs& kind) {
    const WeightedArcs& arcs = *kind.arcs;
    const auto is_plain = [&](std::size_t node) {
        return !arcs.is_depot(node) && kind.leaving[node] == kind.arriving[node];
    };
    LoadedArcs graph{kind.leaving, {}};
    for (std::uint32_t tail = 0; tail < graph.loads.size(); ++tail) {
        for (const Value value : builder.values(arcs.successors[tail])) {
            const auto head = static_cast<std::uint32_t>(value);
            if (head == tail || !is_plain(tail) || !is_plain(head)) continue;
            const View is_taken = builder.indicator(arcs.successors[tail], value);
            graph.arcs.push_back({{tail, head, is_taken}, arcs.weight(tail, head)});
        }
    }
    builder.add_loaded_arcs(std::move(graph));
}

}  // namespace

void AlongArcs::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    const std::size_t nodes = leaving.size();
    for (const View next : arcs->successors) builder.require_between(next, 0, as_value(nodes) - 1);
    if (builder.keeps_rows() && !may_wait && nodes <= LoadedArcs::most_nodes)
        add_loaded_arcs(builder, *this);
    const auto shared = std::make_shared<const AlongArcs>(*this);
    const Cell predecessors = builder.new_cells(nodes, -1);
    for (std::size_t node = 0; node < nodes; ++node) {
        builder.add(std::make_unique<ArcsOfNode>(shared, node, predecessors),
                    {Priority::linear, 10});
        builder.on_fix(arcs->successors[node]);
        builder.on_bounds(leaving[node]);
        if (arriving[node] != leaving[node]) builder.on_bounds(arriving[node]);
    }
}

}  // namespace bt::cp
