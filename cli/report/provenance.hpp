// What it takes to repeat a run.
#pragma once

#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "run/checkpoint/fingerprint.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// A config file with every setting that bears on the searches.
std::string config_yaml(const Config& config, const RunPlan& plan);

// The command that runs that config, once it is saved as run.yaml.
std::string repeat_command(const Config& config, const RunPlan& plan);

// Why a repeat may not give the same answer, or what else it needs. These are known before the
// search, and the next after it.
std::vector<std::string> repeat_caveats(const Config& config, const RunPlan& plan);
std::vector<std::string> repeat_caveats(const Config& config, const solver::Conclusion& result);

// Versions, the plugin by its hash, the input if `input_contents` is not empty, and the machine.
run::Fingerprint circumstances(const Config& config, const std::string& input_contents);

}  // namespace bt::cli
