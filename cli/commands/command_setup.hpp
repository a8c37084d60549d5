#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "cli/config/config.hpp"
#include "host/input/instances.hpp"
#include "run/batch/input.hpp"
#include "run/batch/request.hpp"
#include "run/supervision/watchdog.hpp"

namespace bt::cli {

// What each command that takes a run's options starts with: the config, the input and the log.
class CommandSetup {
public:
    // A helper in a cluster logs only errors, and leaves the log file alone.
    enum class Role : std::uint8_t { plain, solving, helper, comparing, verifying };
    explicit CommandSetup(const Flags& flags, Role role = Role::plain);

    const Config& config() const { return config_; }
    Config& config() { return config_; }
    run::Input* input() { return input_ ? &*input_ : nullptr; }

    // For a command that calls the plugin itself. The work tells the watchdog when the limit
    // starts. An exception from it comes out naming the input or the plugin.
    using Work = std::function<void(host::Instances&, run::Watchdog&)>;
    void with_instances(std::optional<Seconds> limit, const Work& work);

    // What the config asks for, under these limits.
    run::Request request(system::Cores& cores, system::MemoryBudget& memory, const Limits& limits);

    // Where the other commands write: a file named by a flag, but never the config's own
    // `output.file`, which holds the results of its runs.
    const std::optional<std::filesystem::path>& command_output() const { return command_output_; }

private:
    Config config_;
    std::optional<run::Input> input_;
    run::Starts starts_;
    host::WarningHandler warn_;
    std::mutex notes_mutex_;
    std::set<std::string> notes_;  // the plugin's, each of which is logged once
    std::optional<std::filesystem::path> command_output_;
};

}  // namespace bt::cli
