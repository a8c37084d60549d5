// The rows of a comparison as a table for people, and as CSV.
#pragma once

#include <span>
#include <string>

#include "cli/config/config.hpp"
#include "cli/output/summary.hpp"

namespace bt::cli {

// The rows are in order of instance.
std::string comparison_table(const Config& config, std::span<const Summary> rows);
std::string comparison_csv(const Config& config, std::span<const Summary> rows);

}  // namespace bt::cli
