#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "run/batch/request.hpp"

namespace bt::cli {

// The solutions in an earlier run's JSON Lines: for each input, or for the one run of a problem
// without any. A lone input also takes those of a lone other one. For each instance the later ones
// come first, which puts its result before its improvements. It warns of inputs that have none.
std::vector<run::Starts> read_starts(const std::filesystem::path& file, std::string_view problem,
                                     const std::vector<std::filesystem::path>& inputs);

}  // namespace bt::cli
