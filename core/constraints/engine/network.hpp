// A model as the engine runs it: what follows from each change to a variable. It never changes
// once it is built, so all threads share it. An engine that grows gets a new one of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "constraints/engine/lists.hpp"
#include "constraints/engine/memory_account.hpp"
#include "constraints/engine/propagator.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

using Cell = std::uint32_t;  // the index of a word that is restored on backtracking

// The bits of a variable that is narrow or can have holes. Those outside its bounds mean nothing.
struct ValueSet {
    Value base = 0;
    std::uint32_t width = 0;
    Cell first_word = 0;
    std::uint32_t first_equality = 0;  // in `Network::equalities`; 0 if it has none
    bool is_exact = false;  // any value may be removed, so its Boolean is made when it is needed
};

// What happens when a variable's bound reaches a threshold.
struct Trigger {
    enum Kind : std::uint8_t {
        bound,    // target >= other + value
        removal,  // target is not value
        clause,   // the clause numbered `other` has lost a literal
    };
    Value threshold;
    Value value;
    Var target;
    std::uint32_t other;
    Source source;
    Kind kind;
};

// If the condition holds, to >= from + gap. These are listed by `from`.
struct Edge {
    Value gap;
    Value condition_bound;
    Var condition_var;
    Var to;

    Literal condition() const { return {condition_var, condition_bound}; }
};

// A rise in a bound, times the coefficient, comes off the slack in a cell. The propagator runs when
// that falls below the next cell.
struct SlackShare {
    Value coefficient;
    Cell slack;
    std::uint32_t propagator;
};

// least <= the sum <= most, for the linear relaxation. Its variables are positive.
struct Row {
    std::vector<Term> terms;
    std::optional<Value> least, most;
};

// For the linear relaxation: the arcs that are taken make no cycle apart from the others, and one
// leaves each node. A loop leaves its node out. Node 0 may be a depot, with any number of arcs.
struct Tour {
    struct Arc {
        std::uint32_t tail, head;
        View is_taken;
    };
    std::size_t nodes;
    bool has_depot;
    std::vector<Arc> arcs;
};

// Likewise: at most one of these arcs enters or leaves a node, and none is a loop. Along one that
// is taken, the load grows by at least its step.
struct LoadedArcs {
    static constexpr std::size_t most_nodes = 200;
    struct Step {
        Tour::Arc arc;
        Value step;
    };
    std::vector<View> loads;  // by node
    std::vector<Step> arcs;
};

// Tasks that do not overlap, and for each pair the literal that says which is first.
struct Machine {
    std::vector<bool> is_sure;  // to be present, and to have a place in the order
    std::vector<View> starts;
    std::vector<Literal> present;
    std::vector<Literal> before;  // [i * size + j]
};

struct PostedPropagator {
    std::shared_ptr<const Propagator> propagator;  // a network that grows from this one has it too
    Traits traits;
    Source source;
};

struct Network {
    // Which of the lists below a signed variable has, so that a change looks only at those.
    enum Reaction : std::uint8_t {
        has_triggers = 1,
        has_edges = 2,
        has_slacks = 4,
        has_bound_watchers = 8,
        has_fix_watchers = 16,
        has_values = 32,
        has_equalities = 64,
        is_lazy_equality = 128,  // it is not the network's: an engine has made it
    };

    MemoryShare memory;
    bool learns = false;
    std::uint32_t variables = 0;
    // The bounds of each signed variable, and then the cells.
    std::vector<Value> initial;
    // What the builder found, which an engine applies first. These bounds are not holes.
    std::vector<Literal> narrowed_bounds;
    std::vector<Literal> facts;
    std::optional<Source> failure;  // the builder met a contradiction, and went no further

    std::vector<std::uint8_t> reactions;
    std::vector<ValueSet> value_sets;
    std::vector<Var> equalities;  // for each value, a Boolean that is true when it is taken, or 0
    std::vector<std::uint64_t> equality_bits;  // by a value set's cell: the values that have one

    // By signed variable.
    Lists<Trigger> triggers;
    Lists<Edge> edges;
    Lists<Source> edge_sources;
    Lists<SlackShare> slacks;
    Lists<std::uint32_t> bound_watchers;
    // By variable.
    Lists<std::uint32_t> fix_watchers;
    Lists<std::uint32_t> hole_watchers;
    std::vector<float> degrees;

    Lists<Literal> clauses;
    std::vector<Source> clause_sources;

    std::vector<PostedPropagator> propagators;
    Lists<std::uint32_t> scopes;  // the variables of each

    std::vector<Row> rows;
    std::vector<Tour> tours;
    std::vector<LoadedArcs> loaded_arcs;
    std::vector<Machine> machines;
    std::vector<View> cumulative_starts;
};

}  // namespace bt::cp
