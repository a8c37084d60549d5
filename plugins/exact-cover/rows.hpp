// A matrix of 0 and 1, with a row for each option. Above it may stand its size or the items' names.
#pragma once

#include <span>

#include "builder.hpp"
#include "tables/table.hpp"

namespace exact_cover {

// Whether a file that starts so is a matrix. It refuses one that could be read either way.
bool looks_like_rows(std::span<const tables::Row> start);

// `is_asked_for` if params.layout says that this is a matrix.
Matrix read_rows(tables::Table& table, std::span<const tables::Row> start, bool is_asked_for);

}  // namespace exact_cover
