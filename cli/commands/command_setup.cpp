#include "cli/commands/command_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/commands/fault_location.hpp"
#include "cli/commands/run_files.hpp"
#include "cli/config/shell_word.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/text_format.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/starts/start_file.hpp"
#include "run/batch/input.hpp"

namespace bt::cli {
namespace {

std::string options_for_model(const Flags& flags) {
    std::string text;
    if (flags.config) text += " --config " + shell_word(flags.config->string());
    for (const std::filesystem::path& folder : flags.plugin_path)
        text += " --plugin-path " + shell_word(folder.string());
    for (const auto& [key, setting] : flags.overrides) {
        if (key == "problem" || key == "goal" || key == "keep" || key == "cutoff") {
            text += fmt::format(" --{} {}", key, shell_word(setting.text));
        } else if (key.starts_with("params.") || key == "model" || key == "encoding") {
            text += " --set " + shell_word(key + '=' + setting.text);
        }
    }
    return text;
}

}  // namespace

CommandSetup::CommandSetup(const Flags& flags, Role role)
    : role_(role),
      model_options_(options_for_model(flags)),
      plan_(plan_runs(flags, role == Role::comparing)),
      combinations_(combinations_of(plan_.sweep)),
      config_(std::move(plan_.configs.front())) {
    const bool solves = role == Role::solving || role == Role::helper;
    const bool searches = solves || role == Role::comparing;
    if (config_.csv && !searches && flags.sets("output.format"))
        refuse("--format", "only a run and compare print csv; use text or json");
    // A config's own `output.file` holds the results of its runs, so no other command writes there.
    const bool has_file = config_.output_file && (solves || flags.sets("output.file"));
    require_separate_files(config_, plan_.inputs, has_file,
                           role == Role::verifying ? std::optional(flags.operand()) : std::nullopt);
    if (config_.input && !config_.has_input_list) input_.emplace(*config_.input);
    role == Role::helper ? log::open("error", std::nullopt)
                         : log::open(config_.log_level, config_.log_file);
    for (const std::string& warning : flags.warnings) log::warning(warning);
    for (const std::filesystem::path& folder : plan_.inputs.inner_folders)
        log::info(folder.string() + " is a folder inside a folder of inputs, and is not entered");
    if (config_.start && searches)
        starts_ = read_starts(*config_.start, config_.plugin->name(), plan_.inputs.files);
    output_.emplace(has_file && role != Role::helper ? config_.output_file : std::nullopt);
}

void CommandSetup::pass_on(host::Severity severity, std::uint64_t line, std::string_view message) {
    const std::string text =
        fmt::format("{}{}: {}", input_ ? input_->name() : std::string(config_.plugin->name()),
                    line == 0 ? "" : fmt::format(":{}", line), message);
    const bool is_warning = severity == host::Severity::warning;
    const bool rereads = role_ == Role::comparing || !config_.sweep.empty();
    if (!is_warning || rereads) {
        const std::scoped_lock lock(notes_mutex_);
        if (!notes_.insert(text).second) return;
    }
    is_warning ? log::warning(text) : log::detail(text);
}

std::size_t CommandSetup::run_count() const {
    return std::max<std::size_t>(plan_.inputs.files.size(), 1) * combinations_.size();
}

void CommandSetup::select(std::size_t run) {
    if (!config_.is_one_of_many()) return;
    const std::size_t count = combinations_.size();
    const std::size_t last = config_.run;
    plan_.configs.at(last % count) = std::move(config_);
    config_ = std::move(plan_.configs.at(run % count));
    config_.run = run;
    if (last / count != run / count) input_.reset();
    if (!config_.input) return;
    config_.input = plan_.inputs.files.at(run / count);
    if (!input_) input_.emplace(*config_.input);
    if (count > 1) input_->rewind();
}

int CommandSetup::for_each_run(const std::function<int()>& work) {
    if (!config_.is_one_of_many()) return work();
    int status = exit_status::ended;
    for (std::size_t run = 0; run < run_count(); ++run) {
        try {
            select(run);
            status = exit_status::worse_of(status, work());
        } catch (const run::Cancelled&) {
            log::debug("an interrupt ended the reading of the input");
        } catch (const std::exception&) {
            if (output_->has_failed()) throw;
            status = exit_status::worse_of(
                status, report_failure(exit_reason_for(std::current_exception()), 1));
        }
        output_->flush();
        if (run::interrupt_signal() != 0) break;
    }
    log_runs_left();
    return status;
}

std::string CommandSetup::naming_the_run(const std::string& message) const {
    const bool names_input = config_.input && message.starts_with(input_name(*config_.input) + ':');
    if (!names_input) return named_lines(config_.run_name(), message);
    return config_.sweep.empty()
               ? message
               : fmt::format("{} (with {})", message, combination_text(config_.sweep));
}

std::string CommandSetup::replay_line(std::uint64_t instance, const host::Path& path) const {
    if (!config_.sweep.empty()) return "";
    return fmt::format("gdb -ex 'catch throw' -ex run -ex backtrace --args bt-run replay {}{}{}{}",
                       instance > 1 || path.empty()
                           ? fmt::format("{}:", std::max<std::uint64_t>(instance, 1))
                           : "",
                       fmt::join(path, ","), model_options_,
                       config_.input ? " --input " + shell_word(config_.input->string()) : "");
}

ExitReason CommandSetup::reason_for(const run::Ending& ending) const {
    if (!ending.crash && !ending.failure) return {exit_status::ended, ""};
    ExitReason reason = ending.crash ? ExitReason{ending.crash->exit_status, ending.crash->message}
                                     : exit_reason_for(ending.failure);
    if (reason.status != exit_status::plugin_failed) return reason;
    if (!ending.abandoned) {
        try {
            std::rethrow_exception(ending.failure);
        } catch (const host::DescribedFailure& failure) {
            if (failure.replay())
                reason.replay = replay_line(ending.failed_instance, *failure.replay());
        } catch (const host::PluginFailure&) {  // NOLINT(bugprone-empty-catch)
        }
        return reason;
    }
    const std::optional<FaultLocation> found = locate_fault(ending.crash.has_value());
    if (found && !found->member.empty()) {
        reason.message += fmt::format("; it was in {}, at {}", found->member, found->words);
        reason.replay = replay_line(ending.failed_instance, found->path);
        return reason;
    }
    if (found) reason.message += "; it was near " + found->words;
    if (ending.crash) reason.message += run::debugger_advice;
    return reason;
}

int CommandSetup::report_failure(const ExitReason& reason, std::uint64_t instance) {
    const std::string& message = failures_.emplace_back(naming_the_run(reason.message));
    log_reason({reason.status, message, reason.replay});
    if (config_.json)
        output_->write_beside_results(
            error_json(config_, std::max<std::uint64_t>(instance, 1), message));
    return reason.status;
}

void CommandSetup::log_runs_left() const {
    if (const std::size_t left = run_count() - config_.run - 1; left != 0)
        log::warning(fmt::format("this ends at {}; {} of the {} runs did not begin",
                                 config_.run_name(), grouped(left), grouped(run_count())));
}

void CommandSetup::end_process(const run::Ending& ending, const std::function<void()>& close) {
    const ExitReason reason = reason_for(ending);
    try {
        report_failure(reason, ending.failed_instance);
        log_runs_left();
        close();
    } catch (...) {
        log_reason(exit_reason_for(std::current_exception()));
    }
    exit_status::end_process(exit_status::unless_interrupted(reason.status));
}

run::Request& CommandSetup::new_request(const Limits& limits) {
    system::Cores& cores = cores_.emplace(config_.threads);
    system::MemoryBudget& memory =
        memory_.emplace(config_.memory, system::MemoryBudget::Covers::process);
    if (config_.is_one_of_many() || role_ == Role::comparing) {
        memory.reclaim();
        system::forget_peak_memory();
    }
    return request_.emplace(run::Request{
        .plugin = *config_.plugin,
        .arguments = config_.arguments,
        .input = input(),
        .encoding = config_.encoding,
        .model = config_.model,
        .strategy = *config_.strategy,
        .options = config_.options,
        .resources = {cores, memory, limits, {}, config_.seed, config_.keep, config_.cutoff},
        .warn = warn_,
        .grace = config_.grace,
        .starts =
            starts_.empty() ? run::Starts{} : starts_.at(config_.run / combinations_.size())});
}

void CommandSetup::with_instances(std::optional<Seconds> limit, const Work& work) {
    const host::WarningScope warnings(&warn_);
    instance_in_use_ = 1;
    const auto read = [this](std::span<char> buffer) {
        return input_->read(buffer, [] { return false; });
    };
    const auto watched = [&](run::Watchdog& watchdog) {
        host::Instances instances(*config_.plugin, config_.arguments, read, config_.encoding);
        work(instances, watchdog);
    };
    const auto give_up = [&](const std::string& cause) {
        run::Ending ending;
        ending.abandoned = true;
        ending.crash = run::crash();
        ending.failed_instance = instance_in_use_;
        ending.failure = std::make_exception_ptr(host::PluginFailure(
            fmt::format("plugin '{}' failed: {}", config_.plugin->name(), cause)));
        const ExitReason reason = reason_for(ending);
        log_reason({reason.status, naming_the_run(reason.message), reason.replay});
        log_runs_left();
        std::_Exit(reason.status);
    };
    try {
        try {
            run::run_watched(limit, config_.grace, watched, give_up);
        } catch (...) {
            run::rethrow_naming(*config_.plugin, input());
        }
    } catch (const host::PluginFailure&) {
        run::Ending ending;
        ending.failure = std::current_exception();
        ending.failed_instance = instance_in_use_;
        throw ExplainedFailure(reason_for(ending));
    }
}

}  // namespace bt::cli
