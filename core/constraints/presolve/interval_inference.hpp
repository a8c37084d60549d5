// Bounds that follow from the constraints of a model, where domains may be infinite.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "constraints/engine/lists.hpp"
#include "constraints/model/description.hpp"

namespace bt::cp {

inline bool is_finite(Range range) {
    return range.first >= -largest_value && range.second <= largest_value;
}

class IntervalInference {
public:
    static constexpr Wide infinity = Wide{1} << 100;

    // The statements are unconditional.
    IntervalInference(const Description& description, std::span<const std::uint32_t> statements);

    // It never leaves a domain empty, but notes the contradiction.
    void narrow(View x, Wide least, Wide most);
    void run();

    bool is_contradictory() const { return is_contradictory_; }
    // A bound past `largest_value` is `unbounded` only if there is none.
    Range domain(std::uint32_t index) const {
        return {bounds_[2 * index], -bounds_[2 * index + 1]};
    }

private:
    Wide min(View x) const;
    Wide max(View x) const { return -min(-x); }
    Wide size(View x) const { return std::max(max(x), max(-x)); }
    void raise(View x, Wide least);
    void narrow_all(std::span<const View> views, Wide least, Wide most);
    void infer_at_most(const Comparison& comparison, int sign);

    // A kind with no function here bounds nothing.
    template <class Kind>
    void infer(const Kind& /*kind*/) {}
    void infer(const Comparison& kind);
    void infer(const InSet& kind);
    void infer(const Element& kind);
    void infer(const Maximum& kind);
    void infer(const Product& kind);
    void infer(const Division& kind);
    void infer(const Power& kind);
    void infer(const Table& kind);
    void infer(const Regular& kind);
    void infer(const Circuit& kind);
    void infer(const Inverse& kind);
    void infer(const Cardinality& kind);
    void infer(const BinPacking& kind);
    void infer(const Disjunctive& kind);
    void infer(const Cumulative& kind);
    void infer(const Lex& kind);
    void infer(const IntervalEnd& kind);
    void infer(const AlongArcs& kind);
    void infer(const TotalOfArcs& kind);

    const Description& description_;
    std::span<const std::uint32_t> statements_;
    std::vector<Value> bounds_;  // by signed variable
    std::vector<std::uint8_t> rises_;
    Lists<std::uint32_t> uses_;  // of each variable: places in `statements_`
    std::deque<std::uint32_t> waiting_;
    std::vector<bool> is_waiting_;
    bool is_contradictory_ = false;
};

}  // namespace bt::cp
