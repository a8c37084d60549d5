#include "cli/config/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/split.hpp>
#include <bt/decimal.hpp>
#include <bt/fields.hpp>
#include <bt/table.hpp>
#include <set>

#include "cli/config/keys.hpp"

namespace bt::cli {
namespace {

constexpr std::string_view sweep_section = "sweep.";
constexpr std::size_t most_combinations = 10'000;
constexpr std::array<std::string_view, 10> sweepable{"params", "strategy", "limits",  "goal",
                                                     "model",  "encoding", "threads", "seed",
                                                     "keep",   "cutoff"};

std::string dotted_key(const std::string& key) { return key == "strategy" ? "strategy.name" : key; }

void check_swept(const SweptKey& swept, bool to_compare) {
    const auto& [key, setting] = swept;
    if (key == "input")
        refuse(setting.key_place, "'input' is not swept; give it a list or a folder");
    if (!can_be_swept(key))
        refuse(setting.key_place,
               fmt::format("{} cannot be swept; a sweep may vary {}", quote(key),
                           host::alternatives(std::vector(sweepable.begin(), sweepable.end()))));
    if (to_compare && (key.starts_with("strategy") || key == "goal"))
        refuse(setting.key_place,
               "compare cannot sweep the goal, the strategy or its options; list strategies, with "
               "their options, under 'strategies'");
    std::set<std::string_view> seen;
    for (const std::string& value : setting.items) {
        if (value.empty())
            refuse(setting.value_place,
                   "a value of " + quote(key) +
                       " is missing; write them as 1,2,3 or in a config as [1, 2, 3]");
        if (!seen.insert(value).second)
            refuse(setting.value_place,
                   fmt::format("{} has the value {} twice", quote(key), quote(value)));
    }
}

}  // namespace

std::optional<std::string> SweptValue::literal() const {
    if (text == "true" || text == "false") return text;
    const bool is_padded = text.size() > 1 && text[0] == '0' && text[1] != '.';
    const std::optional<Decimal> number = is_padded ? std::nullopt : parse_decimal(text);
    return number ? std::optional(number->text()) : std::nullopt;
}

bool can_be_swept(std::string_view key) {
    return std::ranges::find(sweepable, key.substr(0, key.find('.'))) != sweepable.end();
}

std::vector<SweptKey> take_sweep(Settings& settings, bool to_compare) {
    std::vector<SweptKey> sweep;
    std::set<std::string> seen;
    for (const auto& [name, setting] : settings) {
        if (!name.starts_with(sweep_section)) continue;
        SweptKey swept{name.substr(sweep_section.size()), setting};
        if (setting.is_mapping && std::ranges::find(sections, swept.key) != sections.end())
            continue;
        if (setting.items.empty()) {
            boost::split(swept.values.items, setting.text, [](char c) { return c == ','; });
            for (std::string& value : swept.values.items) value = trimmed(value);
        }
        check_swept(swept, to_compare);
        if (!seen.insert(dotted_key(swept.key)).second)
            refuse(setting.key_place, "the strategy is swept twice");
        sweep.push_back(std::move(swept));
    }
    std::erase_if(settings,
                  [](const auto& entry) { return entry.first.starts_with(sweep_section); });
    std::ranges::sort(sweep, {}, [](const SweptKey& swept) { return swept.values.order; });
    return sweep;
}

std::vector<Combination> combinations_of(const std::vector<SweptKey>& sweep) {
    std::vector<Combination> combinations(1);
    for (const auto& [key, values] : sweep) {
        if (combinations.size() * values.items.size() > most_combinations)
            refuse(values.key_place,
                   fmt::format("a sweep may have at most {} combinations", most_combinations));
        std::vector<Combination> longer;
        for (const Combination& start : combinations) {
            for (const std::string& text : values.items)
                longer.emplace_back(start).push_back({key, text});
        }
        combinations = std::move(longer);
    }
    return combinations;
}

Settings with_combination(Settings settings, const std::vector<SweptKey>& sweep,
                          const Combination& combination) {
    // The strategy goes first, since naming one drops the options that are set already.
    for (const bool is_strategy : {true, false}) {
        for (std::size_t index = 0; index < sweep.size(); ++index) {
            const std::string key = dotted_key(sweep[index].key);
            if ((key == "strategy.name") != is_strategy) continue;
            const Setting& values = sweep[index].values;
            override_setting(settings, key,
                             {combination[index].text, values.key_place, values.value_place,
                              values.folder, false});
        }
    }
    return settings;
}

std::string combination_text(const Combination& combination) {
    std::string text;
    for (const SweptValue& value : combination)
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", value.key, value.text);
    return text;
}

}  // namespace bt::cli
