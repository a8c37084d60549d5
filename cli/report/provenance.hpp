// What it takes to repeat a run.
#pragma once

#include <string>

#include "cli/config/config.hpp"
#include "run/checkpoint/fingerprint.hpp"

namespace bt::cli {

// A config file with every setting that bears on the search.
std::string config_yaml(const Config& config);

// Versions, the plugin by its hash, the input if `input_contents` is not empty, and the machine.
run::Fingerprint circumstances(const Config& config, const std::string& input_contents);

}  // namespace bt::cli
