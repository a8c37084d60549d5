#pragma once

#include <bt/reader.hpp>
#include <optional>
#include <string_view>

#include "graph_builder.hpp"

namespace clique {

inline constexpr const char* layout_names =
    "auto|dimacs|matrix-market|metis|matrix|edges|counted-edges";

// The whole input as one graph. With the layout "auto", its first lines tell which it has.
std::optional<Instance> read_graph(bt::Reader& reader, const Options& options);

}  // namespace clique
