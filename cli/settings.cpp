#include "cli/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <numeric>
#include <vector>

#include "host/arguments.hpp"
#include "host/failure.hpp"

namespace bt::cli {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced =
                std::exchange(diagonal, row[at]) + (letter == b[at - 1] ? 0 : 1);
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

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
    settings.insert_or_assign(key, std::move(setting));
}

void refuse(std::string_view place, std::string_view cause) {
    throw host::UserFailure(fmt::format("{}: {}", place, cause));
}

std::string way_out(std::string_view wrong, std::span<const std::string_view> names) {
    if (names.empty()) return "";
    const std::string lower = lower_case(wrong.substr(0, 100));
    const auto distance = [&](std::string_view name) { return edit_distance(lower, name); };
    const std::string_view nearest = std::ranges::min(names, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 4) &&
        distance(nearest) < nearest.size()) {
        return fmt::format("; did you mean '{}'?", nearest);
    }
    return "; use " + host::alternatives(names);
}

}  // namespace bt::cli
