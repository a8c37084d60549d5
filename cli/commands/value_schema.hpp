// JSON Schemas of single values. bt reads every value as text and ignores the case of words, so
// each schema also allows the other spellings that a YAML reader would give as strings.
#pragma once

#include <bt/parameters.hpp>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "cli/config/keys.hpp"

namespace bt::cli {

using Schema = nlohmann::ordered_json;

Schema schema_of_words(const std::vector<std::string_view>& words);
Schema schema_of_parameter(const Parameter& parameter);
// It knows the forms of the keys that are declared as text, such as times and sizes.
Schema schema_of_key(const Key& key);

}  // namespace bt::cli
