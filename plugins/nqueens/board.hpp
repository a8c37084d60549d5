#pragma once

#include <span>
#include <string>

namespace nqueens {

// A checkered board with row and column numbers. `columns` holds each row's column, from 1.
std::string draw_board(std::span<const int> columns);

}  // namespace nqueens
