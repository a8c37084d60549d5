// x comes before y in the order of a dictionary.
#include <algorithm>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

struct Letters {
    View x, y;
};

// Its cell counts the pairs that are fixed and equal, from the first.
class LexPropagator final : public Propagator {
public:
    LexPropagator(std::vector<Letters> pairs, bool is_strict, Cell tied)
        : pairs_(std::move(pairs)), is_strict_(is_strict), tied_(tied) {}

    bool propagate(Store& store) const override {
        std::size_t first = store.word(tied_);
        const auto is_tied_at_best = [&](std::size_t index) {
            return store.min(pairs_[index].x) == store.max(pairs_[index].y);
        };
        while (first < pairs_.size()) {
            if (!order(store, first)) return false;
            if (!is_tied_at_best(first)) break;
            ++first;
        }
        if (first == pairs_.size()) {
            return !is_strict_ ||
                   store.fail([&](Explanation& why) { add_ties(why, first, first); });
        }
        if (first != store.word(tied_)) store.set_word(tied_, first);
        // If the rest cannot put x first, this pair must.
        std::size_t end = first + 1;
        while (end < pairs_.size() && is_tied_at_best(end)) ++end;
        const bool is_lost =
            end == pairs_.size() ? is_strict_ : store.min(pairs_[end].x) > store.max(pairs_[end].y);
        return !is_lost || order_strictly(store, first, end);
    }

    // For `order`. The detail is twice the pair's place, plus 1 if it lowered x.
    void explain(Explanation& why, Literal /*literal*/, std::uint32_t detail) const override {
        const std::size_t index = detail / 2;
        add_ties(why, index, index);
        why.add_min(detail % 2 == 0 ? pairs_[index].x : -pairs_[index].y);
    }

private:
    // In each pair before the end, x is at least y.
    void add_ties(Explanation& why, std::size_t skipped, std::size_t end) const {
        for (std::size_t index = 0; index < end; ++index) {
            if (index == skipped) continue;
            why.add_min(pairs_[index].x);
            why.add(pairs_[index].y <= why.min(pairs_[index].x));
        }
    }

    bool order(Store& store, std::size_t index) const {
        const auto [x, y] = pairs_[index];
        return store.set(y >= store.min(x), Lazily(2 * index)) &&
               store.set(x <= store.max(y), Lazily(2 * index + 1));
    }

    bool order_strictly(Store& store, std::size_t index, std::size_t end) const {
        const auto push = [&](View from, View to) {
            return store.set(to >= store.min(from) + 1, [&](Explanation& why) {
                add_ties(why, index, end);
                why.add_min(from);
                if (end == pairs_.size()) return;
                why.add_min(pairs_[end].x);
                why.add(pairs_[end].y <= why.min(pairs_[end].x) - 1);
            });
        };
        return push(pairs_[index].x, pairs_[index].y) && push(-pairs_[index].y, -pairs_[index].x);
    }

    std::vector<Letters> pairs_;
    bool is_strict_;
    Cell tied_;
};

}  // namespace

void Lex::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    bool forbids_tie = x.size() == y.size() ? is_strict : x.size() > y.size();
    std::vector<Letters> pairs;
    for (std::size_t index = 0; index < std::min(x.size(), y.size()); ++index) {
        if (x[index] == y[index]) continue;
        if (x[index].var == y[index].var) {
            forbids_tie = x[index].offset > y[index].offset;
            break;
        }
        pairs.push_back({x[index], y[index]});
    }
    if (pairs.empty()) return builder.require(forbids_tie ? never : always);
    const Value gap = pairs.size() == 1 && forbids_tie ? 1 : 0;
    post_at_most(builder, {{{1, pairs[0].x}, {-1, pairs[0].y}}, -gap});
    if (pairs.size() == 1) return;
    builder.add(std::make_unique<LexPropagator>(pairs, forbids_tie, builder.new_cells(1, 0)),
                {Priority::linear, 8});
    for (const Letters& pair : pairs) {
        builder.on_min(pair.x);
        builder.on_min(-pair.y);
    }
}

}  // namespace bt::cp
