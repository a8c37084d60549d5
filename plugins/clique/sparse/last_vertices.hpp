#pragma once

#include <vector>

#include "neighbourhood.hpp"
#include "network.hpp"

namespace clique {

// Vertices of the network, in rising order of a bound on the cliques that end with them. A best
// clique ends with one of them. In a sparse network they are few: the others cannot beat a clique
// that is found greedily on the way.
std::vector<Bounded> last_vertices(const Network& network);

}  // namespace clique
