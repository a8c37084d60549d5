// Which run a report features, and how to repeat it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/shown_paths.hpp"
#include "cli/report/side_process.hpp"

namespace bt::cli {

class RepeatSection {
public:
    RepeatSection(const Config& config, const RunPlan& plan);

    // The run that the config has selected.
    void feature(const RunPlan& plan);
    void add_caveats(const solver::Conclusion& result);
    void write(JsonWriter& json, const ShownPaths& paths, const std::string& model);

private:
    std::string input_contents();

    const Config& config_;
    std::optional<std::filesystem::path> input_;
    std::optional<SideProcess> input_hasher_;
    std::string sweep_;
    std::string yaml_, command_;
    std::vector<std::string> caveats_;
};

}  // namespace bt::cli
