// The total weight of the arcs that are taken is a sum, with a term for the arc from each node.
#include <algorithm>
#include <memory>
#include <numeric>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Its two cells count the heads that are known to be gone, from each end of their order.
class WeightOfArc final : public Propagator {
public:
    WeightOfArc(std::shared_ptr<const WeightedArcs> arcs, std::size_t tail,
                std::vector<std::uint32_t> heads, View weight, Cell gone)
        : arcs_(std::move(arcs)),
          tail_(tail),
          next_(arcs_->successors[tail]),
          heads_(std::move(heads)),
          weight_(weight),
          gone_(gone) {}

    bool propagate(Store& store) const override { return narrow(store, 0) && narrow(store, 1); }

    void explain(Explanation& why, Literal literal, std::uint32_t side) const override {
        if (why.is_fixed(next_)) return why.add_equal(next_, why.min(next_));
        const Value least = literal.bound + signed_weight(side).offset;
        for (std::size_t rank = 0; weight_of(head_at(rank, side), side) < least; ++rank)
            why.add_not_equal(next_, head_at(rank, side));
    }

private:
    // Side 1 is side 0 with the weights negated.
    View signed_weight(std::size_t side) const { return side == 0 ? weight_ : -weight_; }
    std::uint32_t head_at(std::size_t rank, std::size_t side) const {
        return heads_[side == 0 ? rank : heads_.size() - 1 - rank];
    }
    Value weight_of(std::size_t head, std::size_t side) const {
        return side == 0 ? arcs_->weight(tail_, head) : -arcs_->weight(tail_, head);
    }

    bool narrow(Store& store, std::size_t side) const {
        const View weight = signed_weight(side);
        if (store.is_fixed(next_))
            return store.set(weight >= weight_of(as_index(store.min(next_)), side), Lazily(side));
        std::size_t rank = store.word(gone_ + side);
        for (;; ++rank) {
            const std::uint32_t head = head_at(rank, side);
            const Value own = weight_of(head, side);
            if (own < store.min(weight) &&
                !store.remove(next_, head, [&](Explanation& why) { why.add(weight >= own + 1); }))
                return false;
            if (store.contains(next_, head)) break;
        }
        store.charge(rank - store.word(gone_ + side));
        if (rank != store.word(gone_ + side)) store.set_word(gone_ + side, rank);
        return store.set(weight >= weight_of(head_at(rank, side), side), Lazily(side));
    }

    std::shared_ptr<const WeightedArcs> arcs_;
    std::size_t tail_;
    View next_;
    std::vector<std::uint32_t> heads_;  // the lightest first
    View weight_;
    Cell gone_;
};

View post_weight(Builder& builder, const std::shared_ptr<const WeightedArcs>& arcs,
                 std::size_t tail) {
    const View next = arcs->successors[tail];
    const std::vector<Value> values = builder.values(next);
    std::vector<std::uint32_t> heads(values.begin(), values.end());
    const auto weight_of = [&](std::uint32_t head) { return arcs->weight(tail, head); };
    std::ranges::stable_sort(heads, {}, weight_of);
    const View weight = new_auxiliary(builder, weight_of(heads.front()), weight_of(heads.back()));
    if (builder.is_fixed(weight)) return weight;
    builder.grow(sizeof(std::uint32_t) * heads.size());
    builder.add(std::make_unique<WeightOfArc>(arcs, tail, std::move(heads), weight,
                                              builder.new_cells(2, 0)),
                {Priority::constant, 6});
    builder.on_domain(next);
    builder.on_bounds(weight);
    return weight;
}

// With this the relaxation is that of an assignment, which also counts the arcs that enter a node.
void add_row_of_arcs(Builder& builder, const WeightedArcs& arcs, std::size_t tail, View weight) {
    Linear row({{-1, weight}}, 0);
    for (const Value head : builder.values(arcs.successors[tail]))
        row.add(arcs.weight(tail, as_index(head)), builder.indicator(arcs.successors[tail], head));
    row.normalize(builder);
    builder.add_row(row.terms, row.limit, row.limit);
}

}  // namespace

void TotalOfArcs::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    constexpr std::size_t most_nodes_for_rows = 200;
    const std::size_t nodes = arcs.successors.size();
    const auto shared = std::make_shared<const WeightedArcs>(arcs);
    for (const View next : arcs.successors) builder.require_between(next, 0, as_value(nodes) - 1);
    Linear sum({{-1, total}}, 0);
    for (std::size_t tail = 0; tail < nodes; ++tail) {
        const View weight = post_weight(builder, shared, tail);
        sum.add(1, weight);
        if (builder.keeps_rows() && nodes <= most_nodes_for_rows)
            add_row_of_arcs(builder, arcs, tail, weight);
    }
    post_equal(builder, std::move(sum));
}

}  // namespace bt::cp
