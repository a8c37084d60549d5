// The key `sweep`: values to try for other keys, in every combination.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/config/settings.hpp"

namespace bt::cli {

struct SweptKey {
    std::string key;  // as the user wrote it
    Setting values;   // in its `items`
};

struct SweptValue {
    std::string key, text;

    // As JSON, if it is a number or a boolean.
    std::optional<std::string> literal() const;
    bool operator==(const SweptValue&) const = default;
};

// A value for each swept key, in their order.
using Combination = std::vector<SweptValue>;

// Those keys that bear on a search, and not on where its results go.
bool can_be_swept(std::string_view key);

// Takes the sweep out of the settings. Its keys are in the order in which they were written.
std::vector<SweptKey> take_sweep(Settings& settings, bool to_compare);

// The last key changes fastest. With no keys there is one combination, which is empty.
std::vector<Combination> combinations_of(const std::vector<SweptKey>& sweep);

Settings with_combination(Settings settings, const std::vector<SweptKey>& sweep,
                          const Combination& combination);

// "params.n=8, seed=2"
std::string combination_text(const Combination& combination);

}  // namespace bt::cli
