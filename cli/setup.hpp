#pragma once

#include <optional>

#include "cli/config.hpp"
#include "host/instances.hpp"
#include "run/input.hpp"

namespace bt::cli {

// What each command that takes a run's options starts with: the config, the input and the log.
class Setup {
public:
    // A quiet one logs only errors, and leaves the log file alone.
    explicit Setup(const Flags& flags, bool quiet = false);

    const Config& config() const { return config_; }
    void spread_over(std::size_t ranks) { config_.ranks = ranks; }
    run::Input* input() { return input_ ? &*input_ : nullptr; }

    host::ReadBytes read_bytes();

    // Where the other commands write: a file named by a flag, but never the config's own
    // `output.file`, which holds the results of its runs.
    const std::optional<std::filesystem::path>& report_file() const { return report_file_; }

private:
    Config config_;
    std::optional<run::Input> input_;
    std::optional<std::filesystem::path> report_file_;
};

}  // namespace bt::cli
