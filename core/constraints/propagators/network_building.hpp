// From a presolved model to a network.
//
// Checkpoints of formats 1 and 2 hold a solution as a path of choices, which follow from the plain
// network: from its root, and from the degrees of its variables. tests/checkpoints has such files.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/network.hpp"
#include "constraints/model/description.hpp"

namespace bt::cp {

// A network, and its state when all that follows at the root has followed.
struct RootedNetwork {
    Network network;
    std::vector<Value> root;
    std::optional<Source> failure;  // then `root` has only the domains as they were declared
};

struct NetworkPlan {
    const Formulation& model;
    const Description& names;  // for messages
    MemoryAccount& memory;
    std::span<const Statement> implied{};  // by the model
};

RootedNetwork build_plain_network(const NetworkPlan& plan);
// Its domains are those at the root of the plain one.
Network build_learning_network(const NetworkPlan& plan, const RootedNetwork& plain);

}  // namespace bt::cp
