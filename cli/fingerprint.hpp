#pragma once

#include <string>

#include "cli/config.hpp"
#include "run/fingerprint.hpp"
#include "run/result.hpp"

namespace bt::cli {

// What a checkpoint, or another rank, must agree on. Parameters at their defaults are left out, so
// that a later release may declare more.
inline run::Fingerprint fingerprint_of(const Config& config) {
    run::Fingerprint facts{{"the problem", std::string(config.plugin->name())},
                           {"the goal", std::string(run::name_of(config.goal))}};
    for (const auto& [parameter, text] : config.arguments.changed())
        facts.push_back({std::string("params.") + parameter.name, std::string(text)});
    if (config.input) facts.push_back({"the input", run::contents_of(*config.input)});
    return facts;
}

}  // namespace bt::cli
