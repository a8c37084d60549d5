#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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

// The same, with any number of conditions, and terms of its own.
struct Inference {
    std::vector<Term> terms;
    Wide limit = 0;
    std::vector<Literal> conditions;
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
    // The inequality by which it made a change with `Lazily{detail}`, if there is one. From these
    // the engine refutes a cycle, however wide the domains are.
    virtual std::optional<Inference> inference_behind(const Store& /*store*/,
                                                      std::uint32_t detail) const {
        const auto [terms, limit, condition] = inequality();
        if (detail >= terms.size()) return std::nullopt;
        return Inference{{terms.begin(), terms.end()}, limit, {condition}};
    }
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
