#include "cli/config/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/failure.hpp"

namespace bt::cli {

void override_setting(Settings& settings, const std::string& key, Setting setting) {
    if (key == "strategy.name") {
        const auto old = settings.find(key);
        if (old != settings.end() && old->second.text != setting.text) {
            std::erase_if(settings, [](const auto& entry) {
                return entry.first.starts_with("strategy.") &&
                       !entry.second.key_place.starts_with("--");
            });
        }
    }
    settings.erase("sweep." + key);
    if (key == "strategy.name") settings.erase("sweep.strategy");
    for (const auto& entry : settings)
        setting.order = std::max(setting.order, entry.second.order + 1);
    settings.insert_or_assign(key, std::move(setting));
}

void refuse(std::string_view place, std::string_view cause) {
    throw host::UserFailure(fmt::format("{}: {}", place, cause));
}

}  // namespace bt::cli
