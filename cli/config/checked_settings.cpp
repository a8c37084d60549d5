#include "cli/config/checked_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <vector>

#include "cli/config/keys.hpp"

namespace bt::cli {
namespace {

host::Argument checked(std::string_view key, const Setting& setting, const Parameter& parameter) {
    const std::optional<host::Argument> argument = host::parse_argument(parameter, setting.text);
    if (argument && !setting.is_mapping && !setting.text.empty()) return *argument;
    refuse_value(key, setting,
                 parameter.type == BT_TYPE_TEXT ? parameter.help : host::expectation(parameter));
}

const Parameter* declaration(std::string_view name) {
    const auto* key = std::ranges::find(keys, name, [](const Key& k) { return k.parameter.name; });
    return key == keys.end() ? nullptr : &key->parameter;
}

std::vector<std::string_view> siblings(std::string_view wrong) {
    const std::string_view section = wrong.substr(0, wrong.find('.') + 1);
    std::vector<std::string_view> names;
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

void check_setting(std::string_view key, const Setting& setting) {
    if (key == "strategies" && setting.is_mapping) return;  // a list
    if (const Parameter* parameter = declaration(key)) {
        checked(key, setting, *parameter);
    } else if (std::ranges::find(sections, key) != sections.end()) {
        if (!setting.is_mapping) refuse_value(key, setting, "a mapping, such as {key: value}");
    } else if (!key.starts_with("params.") && !key.starts_with("strategy.") &&
               !key.starts_with("strategies.") && !key.starts_with("sweep.")) {
        refuse(setting.key_place,
               "unknown key " + quote(key) + host::suggestion(key, siblings(key)));
    }
}

}  // namespace

void refuse_value(std::string_view key, const Setting& setting, const std::string& expected) {
    const bool has_value = !setting.is_mapping && !setting.text.empty();
    refuse(setting.value_place,
           fmt::format("'{}' {}; expected {}", key == "strategy.name" ? "strategy" : key,
                       has_value ? "is " + quote(setting.text) : "needs one value", expected));
}

CheckedSettings::CheckedSettings(Settings settings) : settings_(std::move(settings)) {
    for (const auto& [key, setting] : settings_) check_setting(key, setting);
    for (const Key& key : keys) {
        const Parameter& parameter = key.parameter;
        if (parameter.fallback != nullptr)
            settings_.try_emplace(parameter.name, Setting{parameter.fallback, "", "", {}, false});
    }
}

const Setting* CheckedSettings::find(std::string_view key) const {
    const auto found = settings_.find(key);
    return found == settings_.end() ? nullptr : &found->second;
}

std::optional<host::Argument> CheckedSettings::value(std::string_view key) const {
    const Setting* setting = find(key);
    return setting == nullptr ? std::nullopt
                              : std::optional(checked(key, *setting, *declaration(key)));
}

std::optional<std::filesystem::path> CheckedSettings::path(std::string_view key) const {
    const Setting* setting = find(key);
    if (setting == nullptr) return std::nullopt;
    return setting->text == "-" ? "-" : setting->folder / setting->text;
}

host::Arguments arguments_under(const std::string& section, const Settings& settings,
                                std::span<const Parameter> declared, const std::string& owner) {
    host::Arguments arguments(declared);
    for (const auto& [key, setting] : settings) {
        if (!key.starts_with(section) || (key == section + "name" && section != "params."))
            continue;
        const std::string_view name = std::string_view(key).substr(section.size());
        const auto parameter = std::ranges::find(declared, name, &Parameter::name);
        if (parameter == declared.end()) {
            refuse(setting.key_place, fmt::format("unknown key {} for {}{}", quote(key), owner,
                                                  host::suggestion(name, declared)));
        }
        arguments.set(name, checked(key, setting, *parameter).text);
    }
    return arguments;
}

}  // namespace bt::cli
