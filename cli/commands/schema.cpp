// A JSON Schema of a config, for editors, from the declarations that validate one. A key in a
// section may also be written with a dot, as `params.n` is, so each appears in both forms.
#include <fmt/format.h>

#include <bt/fields.hpp>
#include <cctype>
#include <nlohmann/json.hpp>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/keys.hpp"
#include "cli/output/files/output.hpp"
#include "cli/output/logging/log.hpp"
#include "host/loading/arguments.hpp"
#include "search/job/resources.hpp"

namespace bt::cli {
namespace {

using Schema = nlohmann::ordered_json;

// bt reads every value as text and ignores the case of words, so the schema of a value also allows
// the other spellings that a YAML reader would give as strings.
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

Schema closed_object() {
    return {{"type", Schema::array({"object", "null"})},
            {"additionalProperties", false},
            {"properties", Schema::object()}};
}

Schema reference_to(const std::string& pointer) { return {{"$ref", "#/" + pointer}}; }

// An object that has this key, with such a value.
Schema having(const std::string& key, const Schema& value) {
    Schema schema{{"type", "object"}, {"required", Schema::array({key})}};
    schema["properties"][key] = value;
    return schema;
}

Schema mapping_of_parameters(std::span<const Parameter> parameters) {
    Schema schema = closed_object();
    for (const Parameter& parameter : parameters)
        schema["properties"][parameter.name] = schema_of_parameter(parameter);
    return schema;
}

// Of a whole config, whose section holds only what the mapping at `pointer` allows.
Schema section_rule(const std::string& section, const Schema& mapping, const std::string& pointer) {
    Schema rule;
    rule["properties"][section] = reference_to(pointer);
    Schema allowed = Schema::array({section});
    for (const auto& entry : mapping["properties"].items()) {
        const std::string key = section + '.' + entry.key();
        rule["properties"][key] = reference_to(pointer + "/properties/" + entry.key());
        allowed.push_back(key);
    }
    rule["propertyNames"] = {{"if", {{"pattern", '^' + section + "\\."}}},
                             {"then", {{"enum", allowed}}}};
    return rule;
}

void add_keys(Schema& schema) {
    Schema properties;
    for (const Key& key : keys) {
        const std::string name = key.parameter.name;
        const std::size_t dot = name.find('.');
        if (dot == std::string::npos) {
            properties[name] = schema_of_key(key);
            continue;
        }
        const std::string section = name.substr(0, dot);
        const std::string inner = name.substr(dot + 1);
        if (section == "strategy") continue;
        properties.emplace(section, closed_object());
        properties[section]["properties"][inner] = schema_of_key(key);
        properties[name] = reference_to(
            std::string("properties/").append(section).append("/properties/").append(inner));
    }
    properties["params"] = {{"description", "declared by the plugin"},
                            {"type", Schema::array({"object", "null"})}};
    const Schema file = properties["input"];
    properties["input"]["type"].push_back("array");
    properties["input"].update({{"items", file}, {"minItems", 1}});
    schema["properties"] = properties;
    // The rules for each problem and strategy narrow these.
    schema["patternProperties"]["^(params|strategy)\\."] = true;
}

// Only bt-run checks the values against their keys, and the names of parameters and options.
void add_sweep(Schema& schema) {
    const Schema value{{"type", Schema::array({"string", "number", "boolean"})}, {"minLength", 1}};
    Schema values = value;
    values["type"].push_back("array");
    values.update({{"items", value}, {"minItems", 1}, {"uniqueItems", true}});
    schema["definitions"]["swept"] = values;
    const Schema swept = reference_to("definitions/swept");

    Schema sweep = closed_object();
    sweep["description"] = sweep_help;
    for (const Key& key : keys) {
        if (can_be_swept(key.parameter.name)) sweep["properties"][key.parameter.name] = swept;
    }
    Schema section = closed_object();
    section["additionalProperties"] = swept;
    sweep["properties"]["params"] = section;
    sweep["properties"]["limits"] = section;
    sweep["properties"]["strategy"]["anyOf"] = Schema::array({swept, section});
    for (const auto& entry : sweep["properties"].items())
        schema["properties"]["sweep." + entry.key()] =
            reference_to("properties/sweep/properties/" + entry.key());
    sweep["patternProperties"][R"(^(params|strategy)\.)"] = swept;
    schema["patternProperties"][R"(^sweep\.(params|strategy)\.)"] = swept;
    schema["properties"]["sweep"] = sweep;
}

// A strategy is its name, or a mapping of its name and options.
void add_strategies(Schema& schema) {
    std::vector<std::string_view> names;
    Schema listed = Schema::array();
    for (const search::Strategy* strategy : search::strategies()) {
        names.push_back(strategy->name);
        const std::string definition = "strategy-" + std::string(strategy->name);
        const std::string pointer = "definitions/" + definition;
        Schema name = schema_of_words({strategy->name});
        name["description"] = strategy->summary;
        Schema mapping = mapping_of_parameters(strategy->options);
        mapping["type"].push_back("string");
        mapping["properties"]["name"] = name;
        schema["definitions"][definition] = mapping;

        const Schema is_name = reference_to(pointer + "/properties/name");
        const Schema is_named{{"anyOf", Schema::array({is_name, having("name", is_name)})}};
        listed.push_back({{"allOf", Schema::array({is_named, reference_to(pointer)})}});
        Schema chosen =
            Schema::array({having("strategy", is_named), having("strategy.name", is_name)});
        if (strategy->name == "auto") {
            const Schema has_a_name{
                {"anyOf", Schema::array({Schema{{"type", "string"}}, having("name", true)})}};
            Schema named =
                Schema::array({having("strategy", has_a_name), having("strategy.name", true)});
            for (const std::string key : {"strategy", "strategy.name"}) {
                named.push_back(having("sweep", having(key, true)));
                named.push_back(having("sweep." + key, true));
            }
            chosen.push_back({{"not", {{"anyOf", named}}}});
        }
        Schema rule = section_rule("strategy", mapping, pointer);
        if (!strategy->enumerates) rule["properties"]["goal"] = schema_of_words({"first", "best"});
        schema["allOf"].push_back({{"if", {{"anyOf", chosen}}}, {"then", rule}});
    }
    schema["definitions"]["strategy"] = schema_of_words(names);
    const Schema any_name = reference_to("definitions/strategy");
    Schema mapping{{"type", Schema::array({"object", "null"})}};
    mapping["properties"]["name"] = any_name;
    Schema& properties = schema["properties"];
    properties["strategy"]["anyOf"] = Schema::array({any_name, mapping});
    properties["strategy.name"] = any_name;
    properties["strategies"]["type"] = Schema::array({"string", "array"});
    properties["strategies"]["items"]["anyOf"] = listed;
}

void add_problem(Schema& schema, const std::string& name, const host::Plugin& plugin) {
    // A plugin's file may have any name, which would need escaping in a pointer.
    const std::string definition =
        "params-" + std::to_string(schema["properties"]["problem"]["examples"].size());
    const Schema mapping = mapping_of_parameters(plugin.parameters());
    schema["definitions"][definition] = mapping;
    Schema rule = section_rule("params", mapping, "definitions/" + definition);
    for (const bt_model_type& type : plugin.models())
        rule["properties"]["model"]["enum"].push_back(type.name);
    if (!plugin.takes_input()) rule["properties"]["input"] = false;
    if (!plugin.has_objective())
        rule["properties"]["goal"] = schema_of_words({"first", "all", "count"});
    schema["allOf"].push_back({{"if", having("problem", schema_of_words({name}))}, {"then", rule}});
    schema["properties"]["problem"]["examples"].push_back(name);
}

}  // namespace

int schema_command(const Flags& flags) {
    Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                  {"title", "A bt-run config"}};
    schema.update(closed_object());
    add_keys(schema);
    add_sweep(schema);
    add_strategies(schema);
    schema["properties"]["problem"]["examples"] = Schema::array();
    for (const auto& [name, file] : flags.plugins().all()) {
        try {
            add_problem(schema, name, *load_plugin_file(file));
        } catch (const host::PluginFailure& failure) {
            log::warning(failure.what());
        }
    }
    print(schema.dump(1, ' ', false, Schema::error_handler_t::replace) + '\n');
    return exit_status::ended;
}

}  // namespace bt::cli
