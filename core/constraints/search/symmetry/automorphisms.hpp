// Finds permutations of a graph's vertices that keep its colours and edges, by refining two
// partitions side by side (Darga, Sakallah and Markov, 2008). It never backtracks, so it may miss
// some. Each that it returns has been checked.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "constraints/search/symmetry/partition.hpp"

namespace bt::cp {

// Each vertex that it moves, with its image, in order.
using Permutation = std::vector<std::pair<Vertex, Vertex>>;

// Each fixes the first vertices of the base, and moves the next. Where rows can be exchanged at
// will, they swap each row with the one after it.
std::vector<Permutation> find_automorphisms(const LabelledGraph& graph,
                                            std::span<const Vertex> base, std::uint64_t most_work);

}  // namespace bt::cp
