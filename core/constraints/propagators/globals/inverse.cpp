// f[i] is j exactly when g[j] is i. One Boolean stands for both of those facts, unless that would
// be too many.
#include <memory>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

namespace {

// When a bound of f[i] passes j, g[j] loses i. A bound can rest on j only while g[j] may be i, and
// a fixed value fixes its counterpart. It does this for a block of f. Its cells have bounds that
// it has seen. A reason's detail is twice the index in f, plus 1 for the maximum.
class InverseChannel final : public Propagator {
public:
    using Views = std::shared_ptr<const std::vector<View>>;
    InverseChannel(Views f, Views g, Cell seen, Block block)
        : f_(std::move(f)), g_(std::move(g)), seen_(seen), block_(block) {}

    bool propagate(Store& store) const override {
        for (std::size_t i = block_.first; i < block_.end; ++i) {
            const View x = (*f_)[i];
            if (!follow_bound(store, 2 * i) || !follow_bound(store, 2 * i + 1)) return false;
            if (store.is_fixed(x) &&
                !store.assign((*g_)[as_index(store.min(x))], as_value(i),
                              [&](Explanation& why) { why.add_equal(x, why.min(x)); }))
                return false;
        }
        return true;
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        const View x = signed_view(detail);
        why.add_min(x);
        for (Value value = why.min(x); value < literal.bound + x.offset; ++value) {
            if (why.contains(x, value)) {
                why.add_not_equal(counterpart(value), detail / 2);
            } else {
                why.add_not_equal(x, value);
            }
        }
    }

private:
    View signed_view(std::size_t side) const {
        return side % 2 == 0 ? (*f_)[side / 2] : -(*f_)[side / 2];
    }
    View counterpart(Value signed_value) const { return (*g_)[as_index(magnitude(signed_value))]; }

    bool follow_bound(Store& store, std::size_t side) const {
        const View x = signed_view(side);
        const Value i = as_value(side / 2);
        Value least = store.min(x);
        while (least <= store.max(x) &&
               (store.is_hole(x, least) || !store.contains(counterpart(least), i)))
            ++least;
        if (!store.set(x >= least, Lazily(side))) return false;
        const Value seen = store.cell(seen_ + side);
        // A short stretch costs less to go over again than to keep on the trail.
        if (least - seen >= 8) store.set_cell(seen_ + side, least);
        // At first the cell is beyond every value.
        const Value first = std::max<Value>(seen, side % 2 == 0 ? 0 : 1 - std::ssize(*g_));
        store.charge(as_index(least - first));
        Cause cause;
        for (Value value = first; value < least; ++value) {
            if (!store.contains(counterpart(value), i)) continue;
            if (cause.kind == Cause::decision)
                cause = store.cause_of([&](Explanation& why) { why.add(x >= least); });
            if (!store.remove(counterpart(value), i, cause)) return false;
        }
        return true;
    }

    Views f_, g_;
    Cell seen_;
    Block block_;
};

// Takes i from g[j] wherever f[i] cannot be j, if f has few enough values to list.
void transpose_domains(Builder& builder, std::span<const View> f, std::span<const View> g) {
    constexpr Value most_values = 2'000'000;
    std::vector<std::vector<Value>> takers(g.size());
    for (Value i = 0, listed = 0; const View x : f) {
        for (const auto& [first, last] : builder.ranges(x)) {
            listed += last - first + 1;
            if (listed > most_values) return;
            for (Value j = first; j <= last; ++j) takers[as_index(j)].push_back(i);
        }
        ++i;
    }
    for (std::size_t j = 0; j < g.size(); ++j) builder.require_one_of(g[j], takers[j]);
}

void add_inverse_channel(Builder& builder, const std::vector<View>& f, const std::vector<View>& g) {
    const auto own = std::make_shared<const std::vector<View>>(f);
    const auto other = std::make_shared<const std::vector<View>>(g);
    const Cell seen = builder.new_cells(2 * f.size(), -largest_value);
    for (const Block block : blocks_of(f.size())) {
        builder.add(std::make_unique<InverseChannel>(own, other, seen, block),
                    {Priority::linear, Block::most_items});
        for (std::size_t i = block.first; i < block.end; ++i) builder.on_bounds(f[i]);
    }
}

}  // namespace

void Inverse::post(Builder& builder, const Enforcement& enforcement) const {
    if (f.size() != g.size()) throw Contradiction{};
    std::vector<Load> once;
    for (std::size_t i = 0; i < f.size(); ++i) {
        for (const View x : {f[i], g[i]}) builder.require_between(x, 0, std::ssize(f) - 1);
        once.push_back({as_value(i), constant(1)});
    }
    const bool decomposes = may_decompose_by_bins(builder, f.size(), g.size());
    if (decomposes) {
        for (std::size_t i = 0; i < f.size(); ++i) {
            for (std::size_t j = 0; j < g.size(); ++j)
                builder.define_equality(g[j], as_value(i), builder.equals(f[i], as_value(j)));
        }
        post_hall_sets(builder, f, enforcement.by_values);
    } else {
        transpose_domains(builder, f, g);
        transpose_domains(builder, g, f);
        add_inverse_channel(builder, f, g);
        add_inverse_channel(builder, g, f);
        add_cardinality_flow(builder, g, once, false);
    }
    add_cardinality_flow(builder, f, once, decomposes);
}

}  // namespace bt::cp
