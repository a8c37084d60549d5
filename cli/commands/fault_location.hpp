// Finds the member in which a plugin crashed or is stuck, by calling the members one at a time
// near where that thread was, in a forked copy of the process.
#pragma once

#include <optional>
#include <string>

#include "host/failure.hpp"

namespace bt::cli {

struct FaultLocation {
    std::string member;  // empty if none failed again; the path is then only near the fault
    host::Path path;
    std::string words;  // for the path
};

// Nothing if the thread was in no search.
std::optional<FaultLocation> locate_fault(bool has_crashed);

}  // namespace bt::cli
