// What it takes to repeat a run.
#pragma once

#include <string>

#include "cli/config/config.hpp"
#include "run/checkpoint/fingerprint.hpp"

namespace bt::cli {

// A config file with every setting that bears on the search.
std::string config_yaml(const Config& config);

// Versions, the plugin and the input by their hashes, and the machine.
run::Fingerprint circumstances(const Config& config);

}  // namespace bt::cli
