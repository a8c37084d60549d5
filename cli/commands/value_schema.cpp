#include "cli/commands/value_schema.hpp"

#include <fmt/format.h>

#include <bt/fields.hpp>
#include <cctype>
#include <string>

#include "host/loading/arguments.hpp"
#include "search/job/resources.hpp"

namespace bt::cli {
namespace {

constexpr std::string_view amount_pattern =
    R"(\+?([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*)([eE][-+]?[0-9]+)?)";
// With an exponent, a pattern cannot tell whether the number is whole.
constexpr std::string_view whole_pattern =
    R"([-+]?[0-9][0-9_]*(\.0*|(\.[0-9_]*)?[eE][-+]?[0-9]+)?)";

// JSON Schema has no flag for ignoring case.
std::string in_any_case(const std::vector<std::string_view>& words) {
    constexpr std::string_view special = R"(\^$.|?*+()[]{})";
    std::string pattern;
    for (const std::string_view word : words) {
        pattern += pattern.empty() ? '(' : '|';
        for (const char c : word) {
            const auto byte = static_cast<unsigned char>(c);
            if (std::isalpha(byte) != 0) {
                pattern += {'[', static_cast<char>(std::tolower(byte)),
                            static_cast<char>(std::toupper(byte)), ']'};
                continue;
            }
            if (special.find(c) != std::string_view::npos) pattern += '\\';
            pattern += c;
        }
    }
    return pattern.empty() ? "" : pattern + ')';
}

Schema type_or_text(const char* type, std::string_view pattern) {
    return {{"type", Schema::array({type, "string"})}, {"pattern", fmt::format("^({})$", pattern)}};
}

Schema amount_with_unit(std::string_view units) {
    return type_or_text("number",
                        fmt::format("{} ?{}?", amount_pattern, in_any_case(fields(units))));
}

Schema schema_of_type(const Parameter& parameter) {
    if (parameter.type == BT_TYPE_WORD) return schema_of_words(host::words_of(parameter));
    if (parameter.type == BT_TYPE_BOOLEAN)
        return type_or_text("boolean", in_any_case({"true", "yes", "on", "false", "no", "off"}));
    if (parameter.type != BT_TYPE_INTEGER && parameter.type != BT_TYPE_DECIMAL)
        return {{"type", {"string", "number", "boolean"}}, {"minLength", 1}};
    Schema schema = parameter.type == BT_TYPE_INTEGER
                        ? type_or_text("integer", whole_pattern)
                        : type_or_text("number", fmt::format("-?{}", amount_pattern));
    if (parameter.minimum != INT64_MIN) schema["minimum"] = parameter.minimum;
    if (parameter.maximum != INT64_MAX) schema["maximum"] = parameter.maximum;
    return schema;
}

// The units are those of cli/config/units.cpp. Null for a key that takes any text.
Schema schema_of_form(std::string_view key) {
    Schema schema;
    if (key == "threads") {
        schema =
            type_or_text("integer", fmt::format("{}|{}", in_any_case({"auto"}), whole_pattern));
        schema.update({{"minimum", 1}, {"maximum", search::most_threads}});
    } else if (key == "keep") {
        schema =
            type_or_text("integer", fmt::format("{}|{}", in_any_case({"optimal"}), whole_pattern));
        schema["minimum"] = 1;
    } else if (key == "limits.time" || key == "limits.grace" || key == "checkpoint.every") {
        schema = amount_with_unit(
            "us ms s sec second seconds m min minute minutes h hour hours d day days");
        schema["minimum"] = key == "checkpoint.every" ? 0.001 : 0;
    } else if (key == "limits.memory") {
        schema = amount_with_unit("b k kib m mib g gib t tib kb mb gb tb");
        schema["minimum"] = 1;
    } else if (key == "limits.gap") {
        schema = amount_with_unit("%");
        schema.update({{"minimum", 0}, {"exclusiveMaximum", 1}});
    }
    return schema;
}

}  // namespace

// The list is for an editor's completions.
Schema schema_of_words(const std::vector<std::string_view>& words) {
    Schema listed = words;
    for (const std::string_view word : words) {
        // YAML gives these as numbers or booleans, and version 1.1 does so for `off` and its kin.
        if (word == "off" || word == "no" || word == "false") listed.push_back(false);
        if (word == "on" || word == "yes" || word == "true") listed.push_back(true);
        if (const auto number = parse_integer(word)) listed.push_back(*number);
    }
    Schema schema;
    schema["anyOf"].push_back({{"enum", listed}});
    schema["anyOf"].push_back({{"type", "string"}, {"pattern", '^' + in_any_case(words) + '$'}});
    return schema;
}

Schema schema_of_parameter(const Parameter& parameter) {
    Schema schema{{"description", parameter.help}};
    schema.update(schema_of_type(parameter));
    const auto fallback = parameter.fallback == nullptr
                              ? std::nullopt
                              : host::parse_argument(parameter, parameter.fallback);
    if (!fallback) return schema;
    const bool is_text = parameter.type == BT_TYPE_WORD || parameter.type == BT_TYPE_TEXT;
    schema["default"] = is_text ? Schema(fallback->text) : Schema::parse(fallback->text);
    return schema;
}

Schema schema_of_key(const Key& key) {
    Schema schema = schema_of_parameter(key.parameter);
    if (const Schema form = schema_of_form(key.parameter.name); !form.is_null())
        schema.update(form);
    return schema;
}

}  // namespace bt::cli
