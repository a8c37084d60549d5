// Which run a report features, and how to repeat it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/front_end.hpp"
#include "cli/report/shown_paths.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

class RepeatSection {
public:
    RepeatSection(const Config& config, const RunPlan& plan, const ShownPaths& paths)
        : config_(config), plan_(plan), paths_(paths) {
        feature();
    }

    // The run that the config has selected.
    void feature();
    // Why a repeat may not give the same answer.
    void add_caveats(const solver::Conclusion& result);
    void write(JsonWriter& json, const std::string& model, Goal goal) const;

private:
    void feature_front_end(const FrontEnd& front_end);
    void add_caveat(const std::string& text);

    const Config& config_;
    const RunPlan& plan_;
    const ShownPaths& paths_;
    std::vector<std::filesystem::path> inputs_;
    std::string sweep_;
    std::string yaml_, command_;
    std::vector<std::string> caveats_;
};

}  // namespace bt::cli
