// The layouts of flexible shops, in which an operation has a choice of machines.
#pragma once

#include "body.hpp"

namespace jobshop {

// In the .fjs format a job is its number of operations. Each of those is then its number of
// machines, and as many 'machine duration' pairs.
bool has_flexible_lines(const Body& body);  // each is one such job
Instance flexible_shop_of(const Body& body);

// These begin at the current row. Here a job may go on over several lines.
Instance read_flexible_jobs(tables::Table& table, Body& body);
// Each job's number of operations, and then a row for each operation with its time on each machine.
// A time of 0 rules that machine out.
Instance read_flexible_matrix(tables::Table& table, Body& body);

}  // namespace jobshop
