#pragma once

#include <cstdint>
#include <string>

#include "solve/conclusion.hpp"

namespace bt::cli {

// "optimal, objective 327"
std::string verdict(const solver::Conclusion& result);

std::string solution_text(const host::Model& model, const host::Replay& solution);

// With `instance` 0 the verdict is not numbered.
std::string result_text(std::uint64_t instance, const host::Model* model,
                        const solver::Conclusion& result);

}  // namespace bt::cli
