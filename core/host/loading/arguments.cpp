#include "host/loading/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <utility>

#include "host/boundary.hpp"

namespace bt::host {
namespace {

bool in_range(Decimal number, const Parameter& parameter) {
    const std::int64_t unit = Decimal{1, 0}.with_places(number.places).value_or(1);
    const std::int64_t whole = number.digits / unit;
    const std::int64_t fraction = number.digits % unit;
    return (whole > parameter.minimum || (whole == parameter.minimum && fraction >= 0)) &&
           (whole < parameter.maximum || (whole == parameter.maximum && fraction <= 0));
}

std::string range_text(const Parameter& parameter) {
    if (parameter.maximum != INT64_MAX)
        return fmt::format(" from {} to {}", parameter.minimum, parameter.maximum);
    return parameter.minimum == INT64_MIN ? "" : fmt::format(" from {} up", parameter.minimum);
}

}  // namespace

std::vector<std::string_view> words_of(const Parameter& parameter) {
    return fields(parameter.words == nullptr ? "" : parameter.words, "|");
}

std::optional<Argument> parse_argument(const Parameter& parameter, std::string_view text) {
    const std::string lower = lower_case(text);
    switch (parameter.type) {
        case BT_TYPE_INTEGER:
        case BT_TYPE_DECIMAL: {
            const std::optional<Decimal> number = parse_decimal(text);
            if (!number || !in_range(*number, parameter)) return std::nullopt;
            if (parameter.type == BT_TYPE_INTEGER && number->places != 0) return std::nullopt;
            return Argument{number->text(), *number};
        }
        case BT_TYPE_BOOLEAN:
            if (lower == "true" || lower == "yes" || lower == "on") return Argument{"true", {1, 0}};
            if (lower == "false" || lower == "no" || lower == "off") return Argument{"false", {}};
            return std::nullopt;
        case BT_TYPE_WORD: {
            const std::vector<std::string_view> words = words_of(parameter);
            const auto found = std::ranges::find(words, lower, lower_case);
            if (found == words.end()) return std::nullopt;
            return Argument{std::string(*found), {found - words.begin(), 0}};
        }
        default: return Argument{std::string(text), {}};
    }
}

std::string expectation(const Parameter& parameter) {
    switch (parameter.type) {
        case BT_TYPE_INTEGER: return "a whole number" + range_text(parameter);
        case BT_TYPE_DECIMAL: return "a number" + range_text(parameter);
        case BT_TYPE_BOOLEAN: return "true or false";
        case BT_TYPE_WORD: return alternatives(words_of(parameter));
        default: return "text";
    }
}

std::string suggestion(std::string_view wrong, std::span<const Parameter> declared) {
    std::vector<std::string_view> names;
    for (const Parameter& known : declared) names.emplace_back(known.name);
    return names.empty() ? ", which takes none" : suggestion(wrong, names);
}

Arguments::Arguments(std::span<const Parameter> declared)
    : declared_(declared), texts_(declared.size()), values_(declared.size(), sized<bt_argument>()) {
    for (const bt_argument& value : values_) pointers_.push_back(&value);
    for (const Parameter& parameter : declared) {
        if (parameter.fallback != nullptr) set(parameter.name, parameter.fallback);
    }
}

std::vector<GivenArgument> Arguments::given() const {
    std::vector<GivenArgument> result;
    for (std::size_t index = 0; index < declared_.size(); ++index) {
        if (values_[index].text != nullptr) result.push_back({declared_[index], texts_[index]});
    }
    return result;
}

std::vector<GivenArgument> Arguments::changed() const {
    std::vector<GivenArgument> result;
    for (const GivenArgument& argument : given()) {
        const char* fallback = argument.parameter.fallback;
        const auto usual =
            fallback == nullptr ? std::nullopt : parse_argument(argument.parameter, fallback);
        if (!usual || usual->text != argument.text) result.push_back(argument);
    }
    return result;
}

bool Arguments::set(std::string_view name, std::string_view text) {
    const auto found = std::ranges::find(declared_, name, &Parameter::name);
    if (found == declared_.end()) return false;
    std::optional<Argument> argument = parse_argument(*found, text);
    if (!argument) return false;
    const auto index = static_cast<std::size_t>(found - declared_.begin());
    texts_[index] = std::move(argument->text);
    values_[index].text = texts_[index].c_str();
    values_[index].digits = argument->number.digits;
    values_[index].decimal_places = static_cast<std::uint32_t>(argument->number.places);
    return true;
}

}  // namespace bt::host
