#include "cli/commands/command_setup.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "cli/commands/exit_status.hpp"
#include "cli/commands/run_files.hpp"
#include "cli/output/log.hpp"
#include "cli/output/start_file.hpp"
#include "run/batch/error_context.hpp"

namespace bt::cli {

CommandSetup::CommandSetup(const Flags& flags, Role role)
    : config_(configure(flags, role == Role::comparing)) {
    if (flags.sets("output.file")) command_output_ = config_.output_file;
    const bool solves = role == Role::solving || role == Role::helper;
    CommandFiles files{.writes_output_file =
                           solves ? config_.output_file.has_value() : command_output_.has_value()};
    if (role == Role::verifying) files.results = flags.words.front();
    require_separate_files(config_, files);
    if (config_.input) input_.emplace(*config_.input);
    role == Role::helper ? log::open("error", std::nullopt)
                         : log::open(config_.log_level, config_.log_file);
    if (config_.start && (solves || role == Role::comparing))
        starts_ = read_starts(*config_.start, config_.plugin->name());
    const std::string source = input_ ? input_->name() : std::string(config_.plugin->name());
    warn_ = [this, source](host::Severity severity, std::uint64_t line, std::string_view message) {
        const std::string text =
            fmt::format("{}{}: {}", source, line == 0 ? "" : fmt::format(":{}", line), message);
        if (severity == host::Severity::warning) {
            log::warning(text);
        } else if (const std::scoped_lock lock(notes_mutex_); notes_.insert(text).second) {
            log::info(text);
        }
    };
}

run::Request CommandSetup::request(system::Cores& cores, system::MemoryBudget& memory,
                                   const Limits& limits) {
    return {.plugin = *config_.plugin,
            .arguments = config_.arguments,
            .input = input(),
            .encoding = config_.encoding,
            .model = config_.model,
            .strategy = *config_.strategy,
            .options = config_.options,
            .resources = {cores, memory, limits, {}, config_.seed, config_.keep, config_.cutoff},
            .warn = warn_,
            .grace = config_.grace,
            .starts = starts_};
}

void CommandSetup::with_instances(std::optional<Seconds> limit, const Work& work) {
    const host::WarningScope warnings(&warn_);
    const auto read = [this](std::span<char> buffer) {
        return input_->read(buffer, [] { return false; });
    };
    const auto watched = [&](run::Watchdog& watchdog) {
        host::Instances instances(*config_.plugin, config_.arguments, read, config_.encoding);
        work(instances, watchdog);
    };
    const auto give_up = [&](const std::string& cause) {
        log::error(fmt::format("plugin '{}' failed: {}", config_.plugin->name(), cause));
        std::_Exit(exit_status::plugin_failed);
    };
    try {
        run::run_watched(limit, config_.grace, watched, give_up);
    } catch (...) {
        run::rethrow_naming(*config_.plugin, input());
    }
}

}  // namespace bt::cli
