#pragma once

#include <cstdint>
#include <span>

#include "constraints/model/literal.hpp"

namespace bt::cp {

class Store;
class Explanation;

// If the condition holds, the terms add up to at most the limit.
struct Inequality {
    std::span<const Term> terms;
    Wide limit = 0;
    Literal condition;
};

// All threads share one, so what it must remember goes in the store's cells. Once its variables are
// fixed, it must fail unless they satisfy the constraint.
class Propagator {
public:
    virtual ~Propagator() = default;

    // False at a contradiction.
    virtual bool propagate(Store& store) const = 0;

    // Gives the reason for a change that it made with `Lazily{detail}`. The literal is as much of a
    // new bound as is needed.
    virtual void explain(Explanation& /*why*/, Literal /*literal*/,
                         std::uint32_t /*detail*/) const {}

    // It has no terms unless the constraint is linear.
    virtual Inequality inequality() const { return {}; }
};

// Cheaper ones run first. A search may skip a `redundant` one while it finds nothing, so others
// must enforce its constraint.
enum class Priority : std::uint8_t { constant, linear, slow, redundant };

struct Traits {
    Priority priority = Priority::linear;
    std::size_t cost = 4;        // of a run, in units of work: a few nanoseconds each
    bool is_idempotent = false;  // its own changes give it no more to do
};

}  // namespace bt::cp
