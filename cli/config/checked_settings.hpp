// Settings, checked against what bt, a plugin or a strategy declares.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/config/settings.hpp"
#include "host/loading/arguments.hpp"

namespace bt::cli {

[[noreturn]] void refuse_value(std::string_view key, const Setting& setting,
                               const std::string& expected);

// The keys that bt itself declares, with their defaults.
class CheckedSettings {
public:
    explicit CheckedSettings(Settings settings);

    const Settings& settings() const { return settings_; }
    const Setting* find(std::string_view key) const;
    std::optional<host::Argument> value(std::string_view key) const;
    std::optional<std::filesystem::path> path(std::string_view key) const;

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
    Settings settings_;
};

// The settings under a section such as "params.", as values for what `owner` declares. A strategy's
// name is no argument of it.
host::Arguments arguments_under(const std::string& section, const Settings& settings,
                                std::span<const Parameter> declared, const std::string& owner);

}  // namespace bt::cli
