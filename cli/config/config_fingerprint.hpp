#pragma once

#include <bt/fields.hpp>
#include <string>

#include "cli/config/config.hpp"
#include "run/checkpoint/fingerprint.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// What a checkpoint, or another rank, must agree on. Parameters at their defaults are left out, so
// that a later release may declare more.
inline run::Fingerprint fingerprint_of(const Config& config) {
    run::Fingerprint facts{{"the problem", std::string(config.plugin->name())},
                           {"the goal", config.model.goal ? std::string(name_of(config.goal))
                                                          : "each instance's own"}};
    if (const Goal goal = config.model.goal_without_objective; goal != Goal::first)
        facts.push_back({"the goal without an objective", std::string(name_of(goal))});
    if (!config.encoding.empty()) facts.push_back({"the encoding", lower_case(config.encoding)});
    if (config.keep) facts.push_back({"keep", keep_text(*config.keep)});
    if (config.cutoff) facts.push_back({"cutoff", config.cutoff->text()});
    for (const auto& [parameter, text] : config.arguments.changed())
        facts.push_back({std::string("params.") + parameter.name, std::string(text)});
    if (config.input) facts.push_back({"the input", run::contents_of(*config.input)});
    return facts;
}

}  // namespace bt::cli
