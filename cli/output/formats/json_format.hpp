// The JSON Lines that a run prints. Their fields are a promise: add, but never change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// The object `solution.data`.
std::string data_json(const host::Replay& solution);

// One that is listed, an improvement, or with a rank one that is kept.
std::string solution_json(const Config& config, std::uint64_t instance, const host::Model& model,
                          const host::Replay& solution, std::uint64_t rank = 0);
std::string result_json(const Config& config, std::uint64_t instance, const host::Model* model,
                        const solver::Conclusion& result);
std::string error_json(const Config& config, std::uint64_t instance, std::string_view message);

// An object of one field, named as in a result.
std::string sweep_json(const Combination& sweep);

// Adds `input` and `sweep`, if the run has them.
void write_origin(JsonWriter& json, const Config& config);

inline unsigned threads_used(const Config& config) {
    return config.strategy->threaded ? config.threads : 1;
}

}  // namespace bt::cli
