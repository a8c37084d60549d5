// The words in which a model describes itself.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <variant>

namespace bt {

enum class Sense : std::uint8_t { maximize = BT_SENSE_MAXIMIZE, minimize = BT_SENSE_MINIMIZE };

enum class Goal : std::uint8_t {
    first = BT_GOAL_FIRST,
    all = BT_GOAL_ALL,
    count = BT_GOAL_COUNT,
    best = BT_GOAL_BEST,
};

// Whether the goal asks about every solution.
constexpr bool enumerates(Goal goal) { return goal == Goal::all || goal == Goal::count; }

// What `choose_model` returns when a plugin has several models.
template <class... Model>
using OneOf = std::variant<Model...>;

// An element of `symmetry_starts`: each solution below `state` stands for `weight` of them.
template <class State>
struct Start {
    State state;
    std::uint64_t weight;
};

// A state in two parts, for speed in lanes. `apply` changes `own`, and the model's `next_layer`
// alone gives a child's `layer`. So all states at one depth share that, and lanes keep it once.
template <class Own, class Layer>
struct Layered {
    Own own;
    Layer layer;
};

}  // namespace bt
