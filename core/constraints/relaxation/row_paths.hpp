// Sums of rows that are worth rounding, where quantities flow from one row to the next, as stock
// does from period to period (Marchand and Wolsey, 2001).
#pragma once

#include <functional>
#include <span>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {

// Each is a few rows with whole multipliers. Wide columns that are far from their bounds cancel in
// it. One that is near a *variable bound*, such as x <= 100 y, gives way to the 0/1 column.
void for_each_row_path(const CutContext& context,
                       const std::function<void(std::span<const Nonzero>)>& visit);

}  // namespace bt::cp
