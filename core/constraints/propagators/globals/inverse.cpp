// f[i] is j exactly when g[j] is i. One Boolean stands for both of those facts, unless that would
// be too many.
#include <memory>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

namespace {

// A bound of f[i] can be j only while g[j] may be i, and a fixed value fixes its counterpart. A
// reason's detail is twice the index in f, plus 1 for a maximum.
class InverseChannel final : public Propagator {
public:
    InverseChannel(std::vector<View> f, std::vector<View> g) : f_(std::move(f)), g_(std::move(g)) {}

    bool propagate(Store& store) const override {
        for (std::size_t i = 0; i < f_.size(); ++i) {
            const View x = f_[i];
            const auto is_open = [&](Value j) {
                return store.contains(g_[as_index(j)], as_value(i)) && !store.is_hole(x, j);
            };
            if (!store.is_fixed(x)) {
                Value least = store.min(x);
                while (least <= store.max(x) && !is_open(least)) ++least;
                if (!store.set(x >= least, Lazily(2 * i))) return false;
                Value most = store.max(x);
                while (most >= store.min(x) && !is_open(most)) --most;
                if (!store.set(x <= most, Lazily(2 * i + 1))) return false;
            } else if (!store.assign(g_[as_index(store.min(x))], as_value(i),
                                     [&](Explanation& why) { why.add_equal(x, why.min(x)); })) {
                return false;
            }
        }
        return true;
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        const Value sign = detail % 2 == 0 ? 1 : -1;
        const View x = sign > 0 ? f_[detail / 2] : -f_[detail / 2];
        why.add_min(x);
        for (Value value = why.min(x); value < literal.bound + x.offset; ++value) {
            if (why.contains(x, value)) {
                why.add_not_equal(g_[as_index(sign * value)], detail / 2);
            } else {
                why.add_not_equal(x, value);
            }
        }
    }

private:
    std::vector<View> f_, g_;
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
    builder.add(std::make_unique<InverseChannel>(f, g), {Priority::linear, 2 * f.size()});
    for (const View x : f) builder.on_bounds(x);
    for (const View x : g) builder.on_domain(x);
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
