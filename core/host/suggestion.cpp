#include "host/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace bt::host {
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

std::string alternatives(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index != 0) text += index + 1 == names.size() ? " or " : ", ";
        text += names[index];
    }
    return text;
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> names) {
    if (names.empty()) return "";
    const std::string lower = lower_case(wrong.substr(0, 100));
    const auto distance = [&](std::string_view name) { return edit_distance(lower, name); };
    const std::string_view nearest = std::ranges::min(names, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 4) &&
        distance(nearest) < nearest.size()) {
        return fmt::format("; did you mean '{}'?", nearest);
    }
    return "; use " + alternatives(names);
}

}  // namespace bt::host
