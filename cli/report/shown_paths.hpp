// How a report names files. People pass reports on, so it shows no folder above the working one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/config/config.hpp"

namespace bt::cli {

// Standard input, a pipe or a device, which cannot be read again.
bool is_stream(const std::filesystem::path& file);

class ShownPaths {
public:
    ShownPaths(const Config& config, const RunPlan& plan);

    // A relative path as it was given. Of any other, as much as tells it from the other inputs.
    std::string of(const std::filesystem::path& file) const;
    // The same, for each of the run's paths in a message.
    std::string in(std::string message) const;

private:
    std::vector<std::filesystem::path> files_;
    std::size_t parts_ = 1;  // that are kept of a full path
};

}  // namespace bt::cli
