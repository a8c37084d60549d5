#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/output/files/output.hpp"
#include "host/input/instances.hpp"
#include "run/batch/input.hpp"
#include "run/batch/request.hpp"
#include "run/supervision/watchdog.hpp"

namespace bt::cli {

// What each command that takes a run's options starts with: the config, the input, the output and
// the log. With several inputs or a sweep the command has many runs, and these are those of the one
// selected.
class CommandSetup {
public:
    // A helper in a cluster logs only errors, and leaves the log file alone.
    enum class Role : std::uint8_t { plain, solving, helper, comparing, verifying };
    explicit CommandSetup(const Flags& flags, Role role = Role::plain);

    const Config& config() const { return config_; }
    Config& config() { return config_; }
    run::Input* input() { return input_ ? &*input_ : nullptr; }

    Output& output() { return *output_; }
    const RunPlan& plan() const { return plan_; }
    const Inputs& inputs() const { return plan_.inputs; }
    const std::vector<Combination>& combinations() const { return combinations_; }

    // Runs count from 0, through each combination of one input and then those of the next.
    std::size_t run_count() const;
    // Throws if its input cannot be opened. A command with one run has that selected from the
    // start.
    void select(std::size_t run);

    // Selects each run in turn for the work, which returns an exit status, and returns the highest.
    // Among many, a run that throws is reported and the rest go on, unless the output has failed.
    int for_each_run(const std::function<int()>& work);
    // Of the selected run. Where a member failed, it says which, and how to see that again.
    ExitReason reason_for(const run::Ending& ending) const;
    // Of the selected run, among many. Returns the exit status.
    int report_failure(const ExitReason& reason, std::uint64_t instance);
    const std::vector<std::string>& failures() const { return failures_; }
    // For a run among many whose threads are stuck. `close` writes what the earlier ones found.
    [[noreturn]] void end_process(const run::Ending& ending, const std::function<void()>& close);

    // For a command that calls the plugin itself. The work tells the watchdog when the limit
    // starts. An exception from it comes out naming the input or the plugin.
    using Work = std::function<void(host::Instances&, run::Watchdog&)>;
    void with_instances(std::optional<Seconds> limit, const Work& work);
    // For that work to say, so that a crash is put down to the right instance.
    void turn_to_instance(std::uint64_t number) { instance_in_use_ = number; }

    // What the config asks for, under these limits, with cores and memory of its own. It lasts
    // until the next call, since threads that are stuck in a plugin go on using it.
    run::Request& new_request(const Limits& limits);

private:
    void log_runs_left() const;
    void pass_on(host::Severity severity, std::uint64_t line, std::string_view message);
    std::string naming_the_run(const std::string& message) const;
    std::string replay_line(std::uint64_t instance, const host::Path& path) const;

    Role role_;
    std::string model_options_;  // those that say which model is searched, for a shell
    RunPlan plan_;               // but for the selected combination's config
    std::vector<Combination> combinations_;
    Config config_;
    std::optional<run::Input> input_;
    std::vector<run::Starts> starts_;  // by input
    std::vector<std::string> failures_;
    std::atomic<std::uint64_t> instance_in_use_ = 1;
    host::WarningHandler warn_ = std::bind_front(&CommandSetup::pass_on, this);
    std::mutex notes_mutex_;
    std::set<std::string> notes_;  // the plugin's that are logged only once
    std::optional<Output> output_;
    std::optional<system::Cores> cores_;
    std::optional<system::MemoryBudget> memory_;
    std::optional<run::Request> request_;
};

}  // namespace bt::cli
