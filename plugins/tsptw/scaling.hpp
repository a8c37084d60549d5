#pragma once

#include <cstddef>
#include <span>

#include "instance.hpp"

namespace tsptw {

// Brings the times to whole numbers below 2^50: exactly if it can, and else in a tour's favour.
// `times` are the rows of the matrix, and then each node's earliest and latest.
Instance scaled(std::size_t size, std::span<const Number> times);

}  // namespace tsptw
