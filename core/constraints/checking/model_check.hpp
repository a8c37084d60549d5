// What `bt-run check` tests in a model made of constraints, beyond its plain members.
#pragma once

#include <cstdint>
#include <string>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

struct CheckResult {
    std::uint64_t cases = 0;
    std::string fault;  // the first, if there is one
};

// Holds each custom constraint's pruning and reasons against its `holds`, on small domains. Then it
// finds some solutions, and fails if a search learns a clause that rules one of them out.
CheckResult check_model(const CompiledModel& model, std::uint64_t seed, std::uint64_t work);

}  // namespace bt::cp
