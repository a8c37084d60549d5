#pragma once

#include <cstdint>
#include <string>

#include "run/result.hpp"

namespace bt::cli {

// "optimal, objective 327"
std::string verdict(const run::Result& result);

std::string solution_text(const host::Model& model, const host::Replay& solution);

// With `instance` 0 the verdict is not numbered.
std::string result_text(std::uint64_t instance, const host::Model& model,
                        const run::Result& result);

}  // namespace bt::cli
