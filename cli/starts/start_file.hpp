#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "run/batch/request.hpp"

namespace bt::cli {

// By the `input` of their lines, which is empty where a line has none.
using StartsByInput = std::map<std::string, run::Starts>;

// The solutions in an earlier run's JSON Lines. For each instance the later ones come first, which
// puts its result before its improvements.
StartsByInput read_starts(const std::filesystem::path& file, std::string_view problem);

}  // namespace bt::cli
