// Each command returns its exit status, and may throw a failure instead.
#pragma once

#include "cli/flags.hpp"

namespace bt::cli {

int solve_command(const Flags& flags);

}  // namespace bt::cli
