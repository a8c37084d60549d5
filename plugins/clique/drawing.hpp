#pragma once

#include <bt/picture.hpp>
#include <cstdint>
#include <span>

#include "graph.hpp"
#include "sparse/network.hpp"

namespace clique {

// The vertices in a ring, with the clique's edges. A large graph shows only the clique. `members`
// are labels, in rising order.
void draw_clique(const Graph& graph, std::span<const std::int64_t> members, bt::Picture& picture);
void draw_clique(const Network& network, std::span<const std::int64_t> members,
                 bt::Picture& picture);

}  // namespace clique
