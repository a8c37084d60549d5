#pragma once

#include <string>
#include <vector>

namespace bt::cli {

// The whole of `main`: it prepares the process, calls the program with its arguments, and turns an
// exception into a message and an exit status.
int run_process(int argc, char** argv, int (*program)(const std::vector<std::string>& arguments));

}  // namespace bt::cli
