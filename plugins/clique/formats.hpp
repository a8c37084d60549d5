#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "graph.hpp"

namespace clique {

// The whole input as one graph: DIMACS text, DIMACS binary or an edge list, told apart by content.
std::optional<Graph> read_graph(bt::Reader& reader);

}  // namespace clique
