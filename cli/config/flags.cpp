#include "cli/config/flags.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <bt/fields.hpp>
#include <sstream>

#include "cli/config/keys.hpp"
#include "cli/config/settings.hpp"
#include "host/failure.hpp"

namespace bt::cli {
namespace {

namespace options = boost::program_options;

options::options_description describe_flags() {
    options::options_description flags("Options", 100, 68);
    const auto add = [&](std::string_view name, std::string_view value_name, const char* help) {
        flags.add_options()(std::string(name).c_str(),
                            options::value<std::string>()->value_name(std::string(value_name)),
                            help);
    };
    add("config", "FILE", "a YAML file, or the name of a shipped one");
    add("set", "KEY=VALUE",
        "set any key by its dotted path, such as params.n=12; it beats the file");
    for (const Key& key : keys) {
        if (!key.flag.empty()) add(key.flag, key.value_name, key.parameter.help);
    }
    add("sweep", "KEY=V,V", sweep_help);
    add("plugin-path", "DIRS", "folders to look for plugins in, separated by ':'");
    flags.add_options()("verbose", "log how the search goes, as --log-level info does");
    flags.add_options()("trace", "print the depth-first search step by step, on standard error");
    flags.add_options()("pause", "wait for Enter after each solution");
    flags.add_options()("constraints", "for new: write a plugin that is made of constraints");
    flags.add_options()("help,h", "print this help");
    flags.add_options()("version", "print the version");
    return flags;
}

std::vector<options::option> parse(std::span<const std::string> arguments) {
    const options::options_description flags = describe_flags();
    // A guessed prefix would change its meaning when a later release adds a flag.
    const int style =
        options::command_line_style::default_style & ~options::command_line_style::allow_guessing;
    try {
        return options::command_line_parser({arguments.begin(), arguments.end()})
            .options(flags)
            .style(style)
            .run()
            .options;
    } catch (const options::unknown_option& error) {
        const std::string flag = error.get_option_name();
        std::vector<std::string> names;
        for (const auto& known : flags.options()) names.push_back("--" + known->long_name());
        const std::string hint = host::suggestion(
            before(flag, "="), std::vector<std::string_view>(names.begin(), names.end()));
        throw host::UserFailure("unknown flag " + quote(flag) +
                                (hint.ends_with('?') ? hint : "; see bt-run --help"));
    } catch (const options::error& error) {
        throw host::UserFailure(std::string(error.what()) + "; see bt-run --help");
    }
}

void add_override(Flags& flags, const std::string& key, const std::string& text,
                  const std::string& place) {
    if (text.starts_with('{') && std::ranges::find(sections, key) != sections.end()) {
        const Settings mapping = read_flag_mapping(key, text, place);
        const auto first =
            flags.overrides.insert(flags.overrides.end(), mapping.begin(), mapping.end());
        if (key == "sweep")
            std::ranges::sort(first, flags.overrides.end(), {},
                              [](const auto& entry) { return entry.second.order; });
    } else {
        flags.overrides.emplace_back(key == "strategy" ? "strategy.name" : key,
                                     Setting{text, place, place, {}, false});
    }
}

void add_valued(Flags& flags, const std::string& name, const std::string& value) {
    const std::string flag = "--" + name;
    if (name == "config") {
        if (flags.config) refuse(flag, "it is given twice");
        flags.config = value;
    } else if (name == "plugin-path") {
        std::ranges::copy(host::folders_in(value), std::back_inserter(flags.plugin_path));
    } else if (name == "set" || name == "sweep") {
        const std::size_t equals = value.find('=');
        if (equals == std::string::npos)
            refuse(flag,
                   quote(value) + (name == "set" ? " is not KEY=VALUE, such as params.n=12"
                                                 : " is not KEY=V,V, such as params.n=8,10,12"));
        const std::string key = value.substr(0, equals);
        const std::string place = flag + ' ' + key;
        if (name == "sweep" && flags.sets("sweep." + key))
            flags.warnings.push_back(
                place +
                " is given again, which replaces the earlier values; put commas between values");
        add_override(flags, name == "set" ? key : "sweep." + key, value.substr(equals + 1), place);
    } else {
        if (name == "input" && flags.sets("input"))
            flags.warnings.emplace_back(
                "--input is given again, which replaces the earlier one; for several files, write "
                "--input A B");
        add_override(flags, std::ranges::find(keys, name, &Key::flag)->parameter.name, value, flag);
    }
}

}  // namespace

Flags parse_flags(std::span<const std::string> arguments) {
    Flags flags;
    std::optional<std::size_t> input;
    for (const options::option& option : parse(arguments)) {
        const std::string& name = option.string_key;
        if (name.empty()) {
            flags.words.push_back({option.value.front(), input});
            continue;
        }
        input = name == "input" ? std::optional(flags.overrides.size()) : std::nullopt;
        if (option.value.empty()) {
            flags.help |= name == "help";
            flags.version |= name == "version";
            flags.pause |= name == "pause";
            flags.constraints |= name == "constraints";
            if (name == "verbose") add_override(flags, "log.level", "info", "--verbose");
            if (name == "trace") add_override(flags, "trace.enabled", "true", "--trace");
        } else if (option.original_tokens.size() > 1 && option.value.front().starts_with("--")) {
            refuse("--" + name, "its value is missing");  // Boost took the next flag for it
        } else {
            add_valued(flags, name, option.value.front());
        }
    }
    return flags;
}

std::string flags_help() {
    std::ostringstream text;
    text << describe_flags();
    return text.str();
}

}  // namespace bt::cli
