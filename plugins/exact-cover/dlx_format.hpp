#pragma once

#include <bt/reader.hpp>
#include <optional>
#include <string_view>

#include "matrix.hpp"

namespace exact_cover {

// The whole input, in Knuth's DLX format or its dialect with // comments and continued lines;
// or as rows of 0 and 1. `layout` is params.layout.
std::optional<Matrix> read_matrix(bt::Reader& reader, std::string_view layout);

}  // namespace exact_cover
