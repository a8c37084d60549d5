#pragma once

#include <optional>

#include "cli/config.hpp"
#include "host/instances.hpp"
#include "run/input.hpp"
#include "run/request.hpp"

namespace bt::cli {

// What each command that takes a run's options starts with: the config, the input and the log.
class Setup {
public:
    // A helper in a cluster logs only errors, and leaves the log file alone.
    enum class Role : std::uint8_t { plain, helper, comparing };
    explicit Setup(const Flags& flags, Role role = Role::plain);

    const Config& config() const { return config_; }
    Config& config() { return config_; }
    run::Input* input() { return input_ ? &*input_ : nullptr; }

    host::ReadBytes read_bytes();

    // What the config asks for, under these limits.
    run::Request request(search::Cores& cores, search::MemoryBudget& memory,
                         const search::Limits& limits);

    // Where the other commands write: a file named by a flag, but never the config's own
    // `output.file`, which holds the results of its runs.
    const std::optional<std::filesystem::path>& command_output() const { return command_output_; }

private:
    Config config_;
    std::optional<run::Input> input_;
    std::optional<std::filesystem::path> command_output_;
};

}  // namespace bt::cli
