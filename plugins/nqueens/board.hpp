#pragma once

#include <bt/picture.hpp>
#include <span>
#include <string>

namespace nqueens {

// `columns` holds each row's column, from 1, or 0 while the row has no queen.

// A checkered board with row and column numbers, or the columns as a list if that is too wide.
std::string board_text(std::span<const int> columns);

void draw_board(std::span<const int> columns, bt::Picture& picture);

}  // namespace nqueens
