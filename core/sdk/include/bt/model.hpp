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

// What `choose_model` returns when a plugin has several models.
template <class... Model>
using OneOf = std::variant<Model...>;

// An element of `symmetry_starts`: each solution below `state` stands for `weight` of them.
template <class State>
struct Start {
    State state;
    std::uint64_t weight;
};

}  // namespace bt
