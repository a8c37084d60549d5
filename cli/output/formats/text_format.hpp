#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solve/conclusion.hpp"

namespace bt::cli {

// "optimal, objective 327"
std::string verdict(const solver::Conclusion& result);

std::string solution_text(const host::Model& model, const host::Replay& solution);

// With `instance` 0 the verdict is not numbered. A name that is not empty goes before the verdict,
// or before each line of bare output.
std::string result_text(std::string_view name, std::uint64_t instance, const host::Model* model,
                        const solver::Conclusion& result);

// "NAME: " before each line, unless the name is empty.
std::string named_lines(std::string_view name, std::string text);

}  // namespace bt::cli
