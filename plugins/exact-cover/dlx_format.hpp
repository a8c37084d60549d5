#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "matrix.hpp"

namespace exact_cover {

// The whole input, in Knuth's DLX format or its dialect with // comments and continued lines.
std::optional<Matrix> read_matrix(bt::Reader& reader);

}  // namespace exact_cover
