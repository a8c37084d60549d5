// A JSON Schema of a config, for editors, from the declarations that validate one.
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/keys.hpp"
#include "cli/output/log.hpp"
#include "cli/output/output.hpp"

namespace bt::cli {
namespace {

using Json = nlohmann::ordered_json;

Json closed_object() {
    return {{"type", {"object", "null"}},
            {"additionalProperties", false},
            {"properties", Json::object()}};
}

Json schema_of(const Parameter& parameter) {
    Json schema{{"description", parameter.help}};
    const bool is_number = parameter.type == BT_TYPE_INTEGER || parameter.type == BT_TYPE_DECIMAL;
    if (is_number) {
        schema["type"] = parameter.type == BT_TYPE_INTEGER ? "integer" : "number";
        if (parameter.minimum != INT64_MIN) schema["minimum"] = parameter.minimum;
        if (parameter.maximum != INT64_MAX) schema["maximum"] = parameter.maximum;
    } else if (parameter.type == BT_TYPE_BOOLEAN) {
        schema["type"] = "boolean";
    } else if (parameter.type == BT_TYPE_WORD) {
        schema["enum"] = host::words_of(parameter);
    } else {
        schema["type"] = {"string", "number"};
    }
    if (const auto fallback = parameter.fallback == nullptr
                                  ? std::nullopt
                                  : host::parse_argument(parameter, parameter.fallback)) {
        schema["default"] = is_number || parameter.type == BT_TYPE_BOOLEAN
                                ? Json::parse(fallback->text)
                                : Json(fallback->text);
    }
    return schema;
}

Json schema_of(std::span<const Parameter> parameters) {
    Json schema = closed_object();
    for (const Parameter& parameter : parameters)
        schema["properties"][parameter.name] = schema_of(parameter);
    return schema;
}

// A strategy is its name, or a mapping of its name and options.
Json strategy_schema() {
    Json choices = Json::array();
    for (const search::Strategy* strategy : search::strategies()) {
        const Json name{{"const", strategy->name}, {"description", strategy->summary}};
        Json mapping = schema_of(strategy->options);
        mapping["type"] = "object";
        mapping["properties"]["name"] = name;
        mapping["required"] = {"name"};
        choices.push_back(name);
        choices.push_back(mapping);
    }
    return {{"anyOf", choices}};
}

}  // namespace

int schema_command(const Flags& flags) {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A bt-run config"}};
    schema.update(closed_object());
    Json properties;
    for (const Key& key : keys) {
        const std::string name = key.parameter.name;
        const std::size_t dot = name.find('.');
        if (dot == std::string::npos) {
            properties[name] = schema_of(key.parameter);
            continue;
        }
        Json& section = properties.emplace(name.substr(0, dot), closed_object()).first.value();
        section["properties"][name.substr(dot + 1)] = schema_of(key.parameter);
    }
    properties["strategy"] = strategy_schema();
    properties["strategies"]["type"] = {"string", "array"};
    properties["strategies"]["items"] = {{"$ref", "#/properties/strategy"}};
    properties["params"] = {{"description", "declared by the plugin"},
                            {"type", {"object", "null"}}};

    for (const auto& [name, file] : flags.plugins().all()) {
        try {
            Json rule;
            rule["if"] = {{"properties", {{"problem", {{"const", name}}}}},
                          {"required", {"problem"}}};
            rule["then"]["properties"]["params"] = schema_of(load_plugin_file(file)->parameters());
            schema["allOf"].push_back(rule);
            properties["problem"]["examples"].push_back(name);
        } catch (const host::PluginFailure& failure) {
            log::warning(failure.what());
        }
    }
    schema["properties"] = properties;
    print(schema.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
    return exit_status::ended;
}

}  // namespace bt::cli
