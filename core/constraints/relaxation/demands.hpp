// Loads that grow along the arcs of a graph, as the relaxation needs them for its capacity cuts.
#pragma once

#include <optional>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// Those of the network, and those that its differences make along the arcs of its tours.
std::vector<LoadedArcs> loaded_arcs_in(const Store& store);

// On any path of taken arcs through nodes that have a demand, those add up to the capacity at most.
// Such a path is never a cycle.
struct Demands {
    std::vector<Value> of_node;
    Value capacity;
};

// Within the store's bounds. There are none if one path could serve all nodes.
std::optional<Demands> demands_of(const LoadedArcs& graph, const Store& store);

}  // namespace bt::cp
