#pragma once

#include <bt/picture.hpp>
#include <span>

#include "matrix.hpp"

namespace exact_cover {

// The chosen options as a board, if items are named like cells, and otherwise as a list.
void draw_options(const Matrix& matrix, std::span<const Index> chosen, bt::Picture& picture);

}  // namespace exact_cover
