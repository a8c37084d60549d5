#pragma once

#include <filesystem>
#include <string_view>

#include "run/batch/request.hpp"

namespace bt::cli {

// The solutions in an earlier run's JSON Lines. For each instance the later ones come first, which
// puts its result before its improvements.
run::Starts read_starts(const std::filesystem::path& file, std::string_view problem);

}  // namespace bt::cli
