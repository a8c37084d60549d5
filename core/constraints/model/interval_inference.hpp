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

    static bool understands(const Statement& statement);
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
    void infer(const Statement& statement);
    void infer_at_most(std::span<const View> terms, std::span<const Value> numbers, int sign);
    void infer_global(Constraint::Kind kind, std::span<const View> terms,
                      std::span<const Value> numbers);
    void infer_function(Constraint::Kind kind, View result, View x, View y);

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
