#include "cli/report/repeat_section.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <bt/table.hpp>
#include <cctype>
#include <fstream>
#include <ranges>

#include "cli/config/install_paths.hpp"
#include "cli/config/shell_word.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/report/cells.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

// "{name: beam, width: 8}", where `first` is "name: beam".
std::string mapping_of(std::string first, const host::Arguments& arguments) {
    for (const auto& [parameter, text] : arguments.given()) {
        first += fmt::format("{}{}: {}", first.empty() ? "" : ", ", parameter.name,
                             parameter.type == BT_TYPE_TEXT ? json_text(text) : std::string(text));
    }
    return '{' + first + '}';
}

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name")) return trimmed(line.substr(line.find(':') + 1));
    }
    return "unknown";
}

std::string list_of(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items | std::views::transform(json_text), ", "));
}

std::string input_yaml(const Inputs& inputs, const ShownPaths& shown) {
    if (inputs.given.empty()) return "";
    std::vector<std::string> paths;
    paths.reserve(inputs.given.size());
    for (const std::filesystem::path& file : inputs.given) paths.push_back(shown.of(file));
    return "input: " + (inputs.is_list ? list_of(paths) : json_text(paths.front())) + '\n';
}

std::string strategy_yaml(const Config& config, const RunPlan& plan) {
    std::string text;
    for (const StrategyChoice& choice : config.compared)
        text += "  - " +
                mapping_of(fmt::format("name: {}", choice.strategy->name), choice.options) + '\n';
    if (!text.empty()) return "strategies:\n" + text;
    if (plan.sweep.empty())
        return "strategy: " +
               mapping_of(fmt::format("name: {}", config.strategy->name), config.options) + '\n';
    // As they were given, for a sweep may lay other strategies over these.
    for (const auto& [key, setting] : plan.settings) {
        if (key.starts_with("strategy."))
            text += fmt::format("{}: {}\n", key, json_text(setting.text));
    }
    return text;
}

// A config file with every setting that bears on the searches.
std::string config_yaml(const Config& config, const RunPlan& plan, const ShownPaths& shown) {
    const std::filesystem::path plugin = shown.of(config.plugin_file);
    std::string text =
        "problem: " +
        json_text(is_shipped(config.plugin_file) ? plugin.stem().string()
                                                 : ("." / plugin.lexically_normal()).string()) +
        '\n' + input_yaml(plan.inputs, shown);
    if (!config.encoding.empty()) text += "encoding: " + json_text(config.encoding) + '\n';
    if (!config.model.name.empty()) text += "model: " + json_text(config.model.name) + '\n';
    text += fmt::format("params: {}\n", mapping_of("", config.arguments));
    if (config.keep) text += "keep: " + keep_text(*config.keep) + '\n';
    if (config.cutoff) text += "cutoff: " + config.cutoff->text() + '\n';
    if (config.start) text += "start: " + json_text(shown.of(*config.start)) + '\n';
    if (config.model.goal) text += fmt::format("goal: {}\n", name_of(config.goal));
    text += strategy_yaml(config, plan);
    text += fmt::format("threads: {}\nseed: {}\nlimits:\n  memory: {}B\n", config.threads,
                        config.seed, config.memory);
    const Limits& limits = config.limits;
    if (limits.time) text += fmt::format("  time: {:.9g}s\n", limits.time->count());
    if (limits.nodes) text += fmt::format("  nodes: {}\n", *limits.nodes);
    if (limits.solutions) text += fmt::format("  solutions: {}\n", *limits.solutions);
    if (limits.target) text += fmt::format("  target: {}\n", limits.target->text());
    if (limits.gap) text += fmt::format("  gap: {:.9g}%\n", 100 * *limits.gap);
    if (!plan.sweep.empty()) text += "sweep:\n";
    for (const auto& [key, values] : plan.sweep)
        text += fmt::format("  {}: {}\n", key, list_of(values.items));
    return text;
}

}  // namespace

void RepeatSection::feature_front_end(const FrontEnd& front_end) {
    inputs_ = front_end.files();
    command_.clear();
    for (const std::string& word : front_end.command()) {
        std::error_code error;
        const bool is_path = std::filesystem::exists(word, error) && !is_stream(word);
        command_ += (command_.empty() ? "" : " ") + shell_word(is_path ? paths_.of(word) : word);
    }
    if (inputs_.empty())
        add_caveat("The model came from standard input, and is not in this page. Give it again.");
}

void RepeatSection::feature() {
    if (config_.checkpoint_file)
        add_caveat(
            "The run had a checkpoint. If it resumed earlier work, a repeat from the beginning may "
            "end elsewhere.");
    if (config_.front_end != nullptr) return feature_front_end(*config_.front_end);
    if (config_.input) inputs_ = {*config_.input};
    sweep_ = combination_text(config_.sweep);
    yaml_ = config_yaml(config_, plan_, paths_);
    const bool reads_input = std::ranges::any_of(plan_.inputs.given, is_stream);
    const bool reads_start = config_.start && is_stream(*config_.start);
    command_ =
        fmt::format("bt-run {}--config run.yaml{}", config_.compared.empty() ? "" : "compare ",
                    reads_input   ? " < INPUT"
                    : reads_start ? " < START"
                                  : "");
    if (reads_input)
        add_caveat(
            "The input came from standard input or a pipe, and is not in this page. Put a file "
            "with the same contents in place of INPUT.");
    if (reads_start)
        add_caveat(
            "The start came from standard input or a pipe, and is not in this page. Give it "
            "again.");
    const auto is_garbled = [&](const std::filesystem::path& file) {
        const std::string path = paths_.of(file);
        return host::valid_utf8(path) != path;
    };
    if (std::ranges::any_of(plan_.inputs.given, is_garbled) ||
        is_garbled(config_.start.value_or("-")))
        add_caveat(
            "A file's path is not UTF-8, so the config cannot spell it. Give that file with a "
            "flag.");
}

void RepeatSection::add_caveats(const solver::Conclusion& result) {
    const std::size_t threads = threads_used(config_) * config_.ranks;
    if (threads > 1 && is_limit(result.stopped_by)) {
        add_caveat(
            fmt::format("On {} threads a search that a limit stops may find something else each "
                        "time. With threads: 1 it takes the same steps each time.",
                        threads));
    } else if (threads > 1 && result.goal != Goal::count && result.status != Status::infeasible) {
        add_caveat(
            fmt::format("On {} threads a repeat may show another solution{}. With threads: 1 it is "
                        "the same each time, though perhaps not this one.",
                        threads, result.status == Status::optimal ? " of the same value" : ""));
    }
    // See "JSON Lines" in docs/running.md.
    const bool follows_clock =
        (config_.strategy->name == "auto" || config_.strategy->name == "improve") &&
        result.goal != Goal::count && config_.limits.time && !config_.limits.nodes &&
        result.time > *config_.limits.time / 50;
    if (result.stopped_by == Stop::signal) {
        add_caveat("The run was interrupted. A repeat goes on past that point.");
    } else if (result.stopped_by == Stop::time || result.stopped_by == Stop::memory) {
        add_caveat(
            fmt::format("The {} limit stopped a search, so a repeat may get further, or less far.",
                        name_of(result.stopped_by)));
    } else if (follows_clock) {
        add_caveat(
            "Under a time limit, auto and improve plan their work by the clock, so a repeat may "
            "show another solution.");
    }
}

void RepeatSection::add_caveat(const std::string& text) {
    if (std::ranges::count(caveats_, text) == 0) caveats_.push_back(text);
}

void RepeatSection::write(JsonWriter& json, const std::string& model, Goal goal) const {
    const auto short_name = [](const std::filesystem::path& file) {
        return input_name(file.filename());
    };
    // Only the instance shows whether fzn-bt's -a asked for every solution.
    const bool needs_goal = !yaml_.empty() && !config_.model.goal && goal == Goal::all;
    json.text("input",
              fmt::format("{}", fmt::join(inputs_ | std::views::transform(short_name), ", ")))
        .text("sweep", sweep_)
        .text("config", yaml_ + (needs_goal ? "goal: all\n" : ""))
        .text("command", command_);
    write_messages(json, "caveats", caveats_, paths_);
    std::vector<Row> facts{{"model", model},
                           {"bt", fmt::format("{}, plugin ABI {}, compiler {}", BT_VERSION,
                                              BT_ABI_VERSION, __VERSION__)},
                           {"plugin", run::contents_of(config_.plugin_file)}};
    for (const std::filesystem::path& file : inputs_) {
        if (std::error_code error; is_regular_file(file, error))
            facts.push_back(
                {inputs_.size() == 1 ? "input" : short_name(file), run::contents_of(file)});
    }
    facts.push_back(
        {"processor", fmt::format("{}; {} cores to use; kernels for {}", processor_name(),
                                  system::usable_cores(), name_of(*config_.model.cpu))});
    if (config_.ranks > 1) facts.push_back({"ranks", std::to_string(config_.ranks)});
    facts.push_back({"memory", size_text(system::usable_memory())});
    facts.push_back(
        {"written", fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(std::time(nullptr)))});
    write_table(json, "facts", facts);
}

}  // namespace bt::cli
