// The bounds of columns that propagation finds once a 0/1 column is fixed. They hold at the
// relaxation's base and below, and may come from any constraint.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/relaxation/dual_simplex.hpp"

namespace bt::cp {

class Implications {
public:
    // sign * column <= most
    struct Bound {
        Index column;
        std::int32_t sign;
        Value most;
    };

    // It tries those that the simplex has made fractional, each once, for about this much of the
    // engine's work. The engine is at the base, and has propagated.
    void probe(Engine& engine, const LinearProgram& program, const DualSimplex& simplex,
               std::uint64_t work);

    // A side is twice a column if that has its greater value, and one more if it has the lesser.
    std::span<const Bound> of(Index side) const {
        return side < bounds_.size() ? std::span(bounds_[side]) : std::span<const Bound>();
    }
    std::size_t bytes() const { return 24 * bounds_.size() + sizeof(Bound) * count_; }

private:
    std::vector<std::vector<Bound>> bounds_;  // by side
    std::vector<bool> is_tried_;              // by column
    std::size_t count_ = 0;
};

}  // namespace bt::cp
