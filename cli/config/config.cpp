#include "cli/config/config.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <cstring>
#include <vector>

#include "cli/config/checked_settings.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/settings.hpp"
#include "cli/config/units.hpp"
#include "run/supervision/signals.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

namespace fs = std::filesystem;

std::string checked_model_name(const Setting& model, const host::Plugin& plugin) {
    std::vector<std::string_view> names;
    for (const bt_model_type& type : plugin.models()) names.emplace_back(type.name);
    if (std::ranges::find(names, model.text) == names.end())
        refuse(model.value_place,
               "unknown model " + quote(model.text) + host::suggestion(model.text, names));
    return model.text;
}

void choose_problem(Config& config, const CheckedSettings& declared, const Flags& flags) {
    const Setting* problem = declared.find("problem");
    if (problem == nullptr && config.file)
        refuse(config.file->string(), "no problem is named; add a line such as 'problem: nqueens'");
    if (problem == nullptr)
        throw host::UserFailure(
            "nothing to run; give --config FILE or --problem NAME, or see bt-run --help");
    config.plugin_file = find_plugin(*problem, flags);
    config.plugin = load_plugin_file(config.plugin_file);
    const host::Plugin& plugin = *config.plugin;
    const std::string owner = "problem " + quote(plugin.name());
    config.arguments = arguments_under("params.", declared.settings(), plugin.parameters(), owner);

    if (const Setting* input = declared.find("input"); input != nullptr && !plugin.takes_input()) {
        refuse(input->key_place, owner + " takes no input");
    }
    if (!config.input && plugin.takes_input()) {
        refuse(problem->value_place,
               owner + " needs an input; give --input FILE, or - for standard input");
    }

    if (const Setting* encoding = declared.find("encoding")) {
        config.encoding = encoding->text;
        if (!host::is_known_encoding(config.encoding))
            refuse_value("encoding", *encoding,
                         "a name that iconv --list gives, such as windows-1252");
    }
    if (const Setting* model = declared.find("model"))
        config.model.name = checked_model_name(*model, plugin);

    config.model.goal_without_objective = flags.goal_without_objective;
    config.model.goal = plugin.default_goal();
    if (const auto goal = declared.value("goal"))
        config.model.goal = static_cast<Goal>(goal->number.digits);
    config.goal = config.model.goal.value_or(Goal::best);
    if (config.goal == Goal::best && !plugin.has_objective()) {
        refuse(declared.find("goal")->value_place,
               owner + " has no objective, so nothing is best; use first, all or count");
    }
}

// With its options from this section.
StrategyChoice named_strategy(const Setting& name, const std::string& section,
                              const CheckedSettings& declared, Goal goal) {
    const search::Strategy* strategy = nullptr;
    try {
        strategy = &search::strategy_for(name.text, goal);
    } catch (const host::UserFailure& failure) {
        refuse(name.value_place, failure.what());
    }
    return {strategy, arguments_under(section, declared.settings(), strategy->options,
                                      "strategy " + quote(name.text))};
}

void choose_strategy(Config& config, const CheckedSettings& declared) {
    StrategyChoice chosen =
        named_strategy(*declared.find("strategy.name"), "strategy.", declared, config.goal);
    config.strategy = chosen.strategy;
    config.options = std::move(chosen.options);
    if (declared.value("trace.enabled")->number.digits == 0) return;
    config.trace_steps = static_cast<std::uint64_t>(declared.value("trace.steps")->number.digits);
    if (config.strategy->dives) return;
    refuse(declared.find("trace.enabled")->key_place,
           fmt::format("strategy '{}' cannot be traced; use {}", config.strategy->name,
                       host::alternatives(search::names_of_strategies_that_dive())));
}

void choose_compared(Config& config, const CheckedSettings& declared) {
    const Setting* list = declared.find("strategies");
    // One that is only named takes the options that the run's own strategy has, if it is that one.
    const auto add_by_name = [&](std::string_view name) {
        const std::string place = list == nullptr ? "" : list->value_place;
        const bool is_own = lower_case(name) == config.strategy->name;
        config.compared.push_back(named_strategy({std::string(name), place, place, {}, false},
                                                 is_own ? "strategy." : "none.", declared,
                                                 config.goal));
    };
    if (list == nullptr) {
        for (const search::Strategy* strategy : search::strategies()) {
            if (strategy->serves(config.goal)) add_by_name(strategy->name);
        }
        return;
    }
    for (const std::string_view name : fields(list->text)) add_by_name(name);
    for (std::size_t index = 0; list->is_mapping; ++index) {
        const std::string item = fmt::format("strategies.{}", index);
        const Setting* name = declared.find(item + ".name");
        if (name == nullptr && declared.find(item) == nullptr) break;
        if (name == nullptr) refuse(declared.find(item)->key_place, "this strategy has no name");
        config.compared.push_back(named_strategy(*name, item + '.', declared, config.goal));
    }
    if (config.compared.empty())
        refuse_value("strategies", *list, "a list, such as [dfs, {name: beam, width: 8}]");
}

std::optional<Keep> parse_keep(std::string_view text) {
    if (lower_case(text) == "optimal") return Keep::optimal();
    const std::int64_t number = parse_integer(text).value_or(0);
    return number >= 1 ? std::optional<Keep>(static_cast<std::uint64_t>(number)) : std::nullopt;
}

void choose_solutions(Config& config, const CheckedSettings& declared) {
    config.start = declared.path("start");
    config.keep = declared.parsed("keep", parse_keep, "optimal, or a whole number from 1");
    if (const auto cutoff = declared.value("cutoff")) config.cutoff = cutoff->number;
    config.model.keeps_several = config.keep.has_value();
    config.model.has_cutoff = config.cutoff.has_value();
    config.writes_improvements = declared.value("output.improvements")->number.digits != 0;

    const auto require = [&](const char* key, bool holds, const std::string& cause) {
        if (!holds && declared.find(key) != nullptr) refuse(declared.find(key)->key_place, cause);
    };
    const std::string problem = "problem " + quote(config.plugin->name());
    require("keep", config.plugin->has_objective(),
            problem + " has no objective, so nothing is best; use the goal all");
    require("keep", config.goal == Goal::best,
            fmt::format("keep is for the goal best, not {}", name_of(config.goal)));
    require("cutoff", config.plugin->has_objective(), problem + " has no objective to cut off");
    require("start", !enumerates(config.goal),
            fmt::format("a start is for the goals first and best, not {}", name_of(config.goal)));
}

std::optional<unsigned> parse_threads(std::string_view text) {
    if (lower_case(text) == "auto") return system::own_share_of_cores();
    const std::int64_t number = parse_integer(text).value_or(0);
    return number >= 1 && number <= search::most_threads
               ? std::optional(static_cast<unsigned>(number))
               : std::nullopt;
}

void choose_limits(Config& config, const CheckedSettings& declared) {
    config.threads =
        declared.parsed("threads", parse_threads, "auto or a whole number from 1 to 4096")
            .value_or(1);
    const auto memory =
        declared.parsed("limits.memory", parse_size, "a size such as 200MiB or 2GiB");
    config.memory = memory ? *memory : system::own_share_of_memory();

    config.grace = *declared.parsed("limits.grace", parse_duration, "a time such as 10s or 5min");

    Limits& limits = config.limits;
    limits.time =
        declared.parsed("limits.time", parse_duration, "a time such as 500ms, 10s, 5min or 2h");
    if (const auto nodes = declared.value("limits.nodes")) limits.nodes = nodes->number.digits;
    if (const auto solutions = declared.value("limits.solutions"))
        limits.solutions = solutions->number.digits;
    if (const auto target = declared.value("limits.target")) limits.target = target->number;
    limits.gap = declared.parsed("limits.gap", parse_share, "a share such as 1% or 0.01");
    if (config.goal != Goal::best) limits.gap.reset();
}

// The file is left alone until there is something to write, so a long search must not be the
// first to find that it cannot be written.
std::optional<fs::path> destination(const CheckedSettings& declared, std::string_view key) {
    std::optional<fs::path> file = declared.path(key);
    if (!file || *file == "-") return std::nullopt;
    const std::string& place = declared.find(key)->value_place;
    std::error_code error;
    const fs::path tested = fs::exists(*file, error) ? *file : file->parent_path() / ".";
    const int fault =
        fs::is_directory(*file, error) ? EISDIR : (access(tested.c_str(), W_OK) == 0 ? 0 : errno);
    if (fault != 0)
        refuse(place, fmt::format("cannot write '{}': {}", file->string(), std::strerror(fault)));
    return file;
}

void choose_checkpoint(Config& config, const CheckedSettings& declared) {
    const auto parse_interval = [](std::string_view text) {
        const std::optional<Seconds> time = parse_duration(text);
        return time >= std::chrono::milliseconds(1) ? time : std::nullopt;
    };
    config.checkpoint_every = *declared.parsed("checkpoint.every", parse_interval,
                                               "a time of 1ms or more, such as 60s or 5min");
    config.trusts_plugin = declared.value("checkpoint.trust_plugin")->number.digits != 0;
    const Setting* file = declared.find("checkpoint.file");
    if (file == nullptr) return;
    std::error_code error;
    const fs::path path = *declared.path("checkpoint.file");
    config.checkpoint_file = config.is_one_of_many() && fs::is_directory(path, error)
                                 ? path
                                 : destination(declared, "checkpoint.file");
    if (!config.checkpoint_file) refuse(file->value_place, "a checkpoint needs a file of its own");
}

void check_inputs(const Config& config, const CheckedSettings& declared, const Inputs& inputs) {
    if (config.start == "-" && inputs.has_standard_input())
        refuse(declared.find("start")->key_place,
               "the start and the input cannot both be standard input");
    if (!config.checkpoint_file) return;
    for (const fs::path& input : inputs.files)
        require_regular(input, declared.find("checkpoint.file")->value_place, "a checkpoint");
}

void choose_output(Config& config, const CheckedSettings& declared) {
    const Setting& format = *declared.find("output.format");
    config.json = lower_case(format.text) == "json";
    config.csv = lower_case(format.text) == "csv";
    config.output_file = destination(declared, "output.file");
    config.log_level = lower_case(declared.find("log.level")->text);
    config.log_file = destination(declared, "log.file");
    choose_checkpoint(config, declared);
    config.report_file = destination(declared, "report.file");
    if (const Setting* report = declared.find("report.file");
        report != nullptr && !config.report_file)
        refuse(report->value_place, "a report needs a file of its own");
}

// It has its file, input and combination already.
void complete_config(Config& config, const CheckedSettings& declared, const Flags& flags,
                     bool to_compare) {
    config.model.cpu = host::allowed_cpu();
    choose_problem(config, declared, flags);
    choose_solutions(config, declared);
    choose_strategy(config, declared);
    if (to_compare) choose_compared(config, declared);
    if (!to_compare && flags.sets("strategies"))
        refuse("--strategies", "it is for bt-run compare; a run takes --strategy");
    choose_limits(config, declared);
    choose_output(config, declared);
    config.pause = flags.pause;
    config.result_format = flags.result_format;
    config.front_end = flags.front_end;
    config.seed = static_cast<std::uint64_t>(declared.value("seed")->number.digits);
}

}  // namespace

std::string Config::run_name() const {
    const std::string name = has_input_list ? input_name(input.value_or("")) : "";
    return name + (name.empty() || sweep.empty() ? "" : ", ") + combination_text(sweep);
}

void require_regular(const fs::path& input, std::string_view place, std::string_view user) {
    std::error_code error;
    if (input == "-" || (fs::exists(input, error) && !fs::is_regular_file(input, error)))
        refuse(place, fmt::format("{} needs its input in a regular file; save the input, and give "
                                  "it with --input FILE",
                                  user));
}

fs::path find_plugin(const Setting& problem, const Flags& flags) {
    try {
        return flags.plugins().find(problem.text, problem.folder);
    } catch (const host::PluginFailure& failure) {
        throw host::PluginFailure(problem.value_place + ": " + failure.what());
    }
}

std::unique_ptr<host::Plugin> load_plugin_file(const fs::path& file) {
    run::name_the_plugin(file.string());
    auto plugin = std::make_unique<host::Plugin>(host::load_entry(file), file.string());
    run::name_the_plugin(std::string(plugin->name()));
    return plugin;
}

std::string keep_text(const Keep& keep) {
    return keep.most ? std::to_string(*keep.most) : "optimal";
}

RunPlan plan_runs(const Flags& flags, bool to_compare) {
    RunPlan plan;
    std::optional<fs::path> file;
    if (flags.config) plan.settings = read_config_file(file.emplace(find_config(*flags.config)));
    for (const auto& [key, setting] : flags.overrides)
        override_setting(plan.settings, key, setting);
    if (const CheckedSettings unswept(plan.settings); const Setting* input = unswept.find("input"))
        plan.inputs = list_inputs(*input, file);
    plan.sweep = take_sweep(plan.settings, to_compare);

    for (Combination& combination : combinations_of(plan.sweep)) {
        const CheckedSettings declared(with_combination(plan.settings, plan.sweep, combination));
        Config& config = plan.configs.emplace_back();
        config.file = file;
        if (!plan.inputs.files.empty()) config.input = plan.inputs.files.front();
        config.has_input_list = plan.inputs.is_list;
        config.sweep = std::move(combination);
        complete_config(config, declared, flags, to_compare);
        if (plan.configs.size() == 1) check_inputs(config, declared, plan.inputs);
    }
    return plan;
}

run::Fingerprint fingerprint_of(const Config& config) {
    run::Fingerprint facts{{"the problem", std::string(config.plugin->name())},
                           {"the goal", config.model.goal ? std::string(name_of(config.goal))
                                                          : "each instance's own"}};
    if (const Goal goal = config.model.goal_without_objective; goal != Goal::first)
        facts.push_back({"the goal without an objective", std::string(name_of(goal))});
    if (!config.encoding.empty()) facts.push_back({"the encoding", lower_case(config.encoding)});
    if (config.keep) facts.push_back({"keep", keep_text(*config.keep)});
    if (config.cutoff) facts.push_back({"cutoff", config.cutoff->text()});
    for (const auto& [parameter, text] : config.arguments.changed())
        facts.push_back({std::string("params.") + parameter.name, std::string(text)});
    if (config.input) facts.push_back({"the input", run::contents_of(*config.input)});
    return facts;
}

}  // namespace bt::cli
