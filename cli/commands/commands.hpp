// Each command returns its exit status, and may throw a failure instead.
#pragma once

#include <string>
#include <vector>

#include "cli/config/flags.hpp"

namespace bt::cli {

int solve_command(const Flags& flags);
int list_command(const Flags& flags);
int describe_command(const Flags& flags);
int schema_command(const Flags& flags);
int new_command(const Flags& flags);
int check_command(const Flags& flags);
int estimate_command(const Flags& flags);
int compare_command(const Flags& flags);
int verify_command(const Flags& flags);
int replay_command(const Flags& flags);

// The whole of `main`: it prepares the process, calls the program with its arguments, and turns an
// exception into a message and an exit status.
int run_process(int argc, char** argv, int (*program)(const std::vector<std::string>& arguments));

}  // namespace bt::cli
