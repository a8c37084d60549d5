#include "cli/config.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <cstring>
#include <vector>

#include "cli/keys.hpp"
#include "cli/layout.hpp"
#include "cli/units.hpp"
#include "cli/yaml_settings.hpp"
#include "run/result.hpp"
#include "run/signals.hpp"

namespace bt::cli {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string_view>;

[[noreturn]] void refuse_value(std::string_view key, const Setting& setting,
                               const std::string& expected) {
    const bool has_value = !setting.is_mapping && !setting.text.empty();
    refuse(setting.value_place,
           fmt::format("'{}' {}; expected {}", key == "strategy.name" ? "strategy" : key,
                       has_value ? "is " + quote(setting.text) : "needs one value", expected));
}

host::Argument checked(std::string_view key, const Setting& setting, const Parameter& parameter) {
    const std::optional<host::Argument> argument = host::parse_argument(parameter, setting.text);
    if (argument && !setting.is_mapping && !setting.text.empty()) return *argument;
    refuse_value(key, setting,
                 parameter.type == BT_TYPE_TEXT ? parameter.help : host::expectation(parameter));
}

// The keys that bt itself declares, each checked against its declaration.
class Declared {
public:
    explicit Declared(Settings settings) : settings_(std::move(settings)) {
        for (const auto& [key, setting] : settings_) check(key, setting);
        for (const Key& key : keys) {
            const Parameter& parameter = key.parameter;
            if (parameter.fallback != nullptr)
                settings_.try_emplace(parameter.name,
                                      Setting{parameter.fallback, "", "", {}, false});
        }
    }

    const Settings& settings() const { return settings_; }

    const Setting* find(std::string_view key) const {
        const auto found = settings_.find(key);
        return found == settings_.end() ? nullptr : &found->second;
    }

    std::optional<host::Argument> value(std::string_view key) const {
        const Setting* setting = find(key);
        return setting == nullptr ? std::nullopt
                                  : std::optional(checked(key, *setting, *declaration(key)));
    }

    std::optional<fs::path> path(std::string_view key) const {
        const Setting* setting = find(key);
        if (setting == nullptr) return std::nullopt;
        return setting->text == "-" ? "-" : setting->folder / setting->text;
    }

    template <class Parse>
    auto parsed(std::string_view key, const Parse& parse, const char* expected) const
        -> decltype(parse("")) {
        const Setting* setting = find(key);
        if (setting == nullptr) return std::nullopt;
        const auto result = parse(setting->text);
        if (!result) refuse_value(key, *setting, expected);
        return result;
    }

private:
    static const Parameter* declaration(std::string_view name) {
        const auto* key =
            std::ranges::find(keys, name, [](const Key& k) { return k.parameter.name; });
        return key == keys.end() ? nullptr : &key->parameter;
    }

    static void check(std::string_view key, const Setting& setting) {
        if (const Parameter* parameter = declaration(key)) {
            checked(key, setting, *parameter);
        } else if (std::ranges::find(sections, key) != sections.end()) {
            if (!setting.is_mapping) refuse_value(key, setting, "a mapping, such as {key: value}");
        } else if (!key.starts_with("params.") && !key.starts_with("strategy.")) {
            refuse(setting.key_place, "unknown key " + quote(key) + way_out(key, siblings(key)));
        }
    }

    static Names siblings(std::string_view wrong) {
        const std::string_view section = wrong.substr(0, wrong.find('.') + 1);
        Names names;
        for (const Key& key : keys) {
            const std::string_view name = key.parameter.name;
            if (name.substr(0, name.find('.') + 1) == section) names.push_back(name);
        }
        if (names.empty()) {
            for (const Key& key : keys) names.emplace_back(key.parameter.name);
        }
        if (section.empty()) names.insert(names.end(), sections.begin(), sections.end());
        return names;
    }

    Settings settings_;
};

// The settings under "params." or "strategy.", as values for what `owner` declares.
host::Arguments arguments_under(std::string_view section, const Settings& settings,
                                std::span<const Parameter> declared, const std::string& owner) {
    host::Arguments arguments(declared);
    for (const auto& [key, setting] : settings) {
        if (!key.starts_with(section) || key == "strategy.name") continue;
        const std::string_view name = std::string_view(key).substr(section.size());
        const auto parameter = std::ranges::find(declared, name, &Parameter::name);
        if (parameter == declared.end()) {
            Names names;
            for (const Parameter& known : declared) names.emplace_back(known.name);
            refuse(setting.key_place,
                   fmt::format("unknown key {} for {}{}", quote(key), owner,
                               names.empty() ? ", which takes none" : way_out(name, names)));
        }
        arguments.set(name, checked(key, setting, *parameter).text);
    }
    return arguments;
}

void choose_problem(Config& config, const Declared& declared, const Flags& flags) {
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

    config.input = declared.path("input");
    if (const Setting* input = declared.find("input"); input != nullptr && !plugin.takes_input()) {
        refuse(input->key_place, owner + " takes no input");
    }
    if (!config.input && plugin.takes_input()) {
        refuse(problem->value_place,
               owner + " needs an input; give --input FILE, or - for standard input");
    }

    config.goal = plugin.has_objective() ? Goal::best : Goal::first;
    if (const auto goal = declared.value("goal"))
        config.goal = static_cast<Goal>(goal->number.digits);
    if (config.goal == Goal::best && !plugin.has_objective()) {
        refuse(declared.find("goal")->value_place,
               owner + " has no objective, so nothing is best; use first, all or count");
    }
}

void choose_strategy(Config& config, const Declared& declared) {
    const Setting& name = *declared.find("strategy.name");
    Names all;
    Names able;
    for (const search::Strategy* strategy : search::strategies()) {
        all.push_back(strategy->name);
        if (strategy->serves(config.goal)) able.push_back(strategy->name);
    }
    config.strategy = search::find_strategy(lower_case(name.text));
    if (config.strategy == nullptr)
        refuse(name.value_place, "unknown strategy " + quote(name.text) + way_out(name.text, all));
    const std::string owner = "strategy " + quote(name.text);
    if (!config.strategy->serves(config.goal)) {
        refuse(name.value_place,
               fmt::format("{} cannot {}; use {}", owner,
                           config.goal == Goal::count ? "count" : "list all solutions",
                           host::alternatives(able)));
    }
    config.options =
        arguments_under("strategy.", declared.settings(), config.strategy->options, owner);
}

std::optional<unsigned> parse_threads(std::string_view text) {
    if (lower_case(text) == "auto") return search::own_share_of_cores();
    const std::int64_t number = parse_integer(text).value_or(0);
    return number >= 1 && number <= 4096 ? std::optional(static_cast<unsigned>(number))
                                         : std::nullopt;
}

void choose_limits(Config& config, const Declared& declared) {
    config.threads =
        declared.parsed("threads", parse_threads, "auto or a whole number from 1 to 4096")
            .value_or(1);
    const auto memory =
        declared.parsed("limits.memory", parse_size, "a size such as 200MiB or 2GiB");
    config.memory =
        memory ? *memory : search::usable_memory() / 2 / search::ranks_on_this_machine();

    search::Limits& limits = config.limits;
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
std::optional<fs::path> destination(const Config& config, const Declared& declared,
                                    std::string_view key) {
    std::optional<fs::path> file = declared.path(key);
    if (!file || *file == "-") return std::nullopt;
    const std::string& place = declared.find(key)->value_place;
    std::error_code error;
    for (const std::optional<fs::path>& other :
         {config.input, config.file, config.output_file, config.log_file}) {
        if (!other || (fs::exists(*file, error) && !fs::is_regular_file(*file, error))) continue;
        if (fs::weakly_canonical(fs::absolute(*other), error) ==
                fs::weakly_canonical(fs::absolute(*file), error) ||
            fs::equivalent(*other == "-" ? "/dev/stdin" : *other, *file, error)) {
            refuse(place, quote(file->string()) +
                              " is another of this run's files; choose a file of its own");
        }
    }
    const fs::path tested = fs::exists(*file, error) ? *file : file->parent_path() / ".";
    const int fault =
        fs::is_directory(*file, error) ? EISDIR : (access(tested.c_str(), W_OK) == 0 ? 0 : errno);
    if (fault != 0)
        refuse(place, fmt::format("cannot write '{}': {}", file->string(), std::strerror(fault)));
    return file;
}

void choose_checkpoint(Config& config, const Declared& declared) {
    const auto parse_interval = [](std::string_view text) {
        const std::optional<search::Seconds> time = parse_duration(text);
        return time >= std::chrono::milliseconds(1) ? time : std::nullopt;
    };
    config.checkpoint_every = *declared.parsed("checkpoint.every", parse_interval,
                                               "a time of 1ms or more, such as 60s or 5min");
    const Setting* file = declared.find("checkpoint.file");
    if (file == nullptr) return;
    config.checkpoint_file = destination(config, declared, "checkpoint.file");
    if (!config.checkpoint_file) refuse(file->value_place, "a checkpoint needs a file of its own");
    require_regular_input(config, file->value_place, "a checkpoint");
}

}  // namespace

void require_regular_input(const Config& config, std::string_view place, std::string_view user) {
    std::error_code error;
    if (config.input && (*config.input == "-" || (fs::exists(*config.input, error) &&
                                                  !fs::is_regular_file(*config.input, error))))
        refuse(place, fmt::format("{} needs its input in a regular file; save the input, and give "
                                  "it with --input FILE",
                                  user));
}

fs::path find_plugin(const Setting& problem, const Flags& flags) {
    fs::path file = problem.folder / problem.text;
    if (problem.text.find('/') == std::string::npos && !problem.text.ends_with(".so")) {
        const auto plugins = find_plugins(flags.plugin_path);
        const auto found = plugins.find(problem.text);
        if (found == plugins.end()) {
            Names names;
            for (const auto& entry : plugins) names.emplace_back(entry.first);
            throw host::PluginFailure(fmt::format("{}: unknown problem {}{}", problem.value_place,
                                                  quote(problem.text),
                                                  way_out(problem.text, names)));
        }
        file = found->second;
    }
    return file;
}

std::unique_ptr<host::Plugin> load_plugin_file(const fs::path& file) {
    run::name_the_plugin(file.string());
    auto plugin = std::make_unique<host::Plugin>(host::load_entry(file), file.string());
    run::name_the_plugin(std::string(plugin->name()));
    return plugin;
}

Config configure(const Flags& flags) {
    Config config;
    Settings settings;
    if (flags.config) settings = read_config_file(config.file.emplace(find_config(*flags.config)));
    for (const auto& [key, setting] : flags.overrides) override_setting(settings, key, setting);
    const Declared declared(std::move(settings));

    config.cpu = host::allowed_cpu();
    choose_problem(config, declared, flags);
    choose_strategy(config, declared);
    choose_limits(config, declared);
    config.json = lower_case(declared.find("output.format")->text) == "json";
    config.output_file = destination(config, declared, "output.file");
    config.log_level = lower_case(declared.find("log.level")->text);
    config.log_file = destination(config, declared, "log.file");
    choose_checkpoint(config, declared);
    config.pause = flags.pause;
    config.seed = static_cast<std::uint64_t>(declared.value("seed")->number.digits);
    return config;
}

}  // namespace bt::cli
