#pragma once

#include <optional>
#include <string>

#include "host/loading/arguments.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::run {

// How an instance was searched. What one method left unproved, another searches again.
struct Method {
    std::string strategy;
    std::optional<std::string> options{};  // those not at their defaults; format 1 does not say

    bool operator==(const Method&) const = default;
};

inline Method method_of(const search::Strategy& strategy, const host::Arguments& options) {
    std::string changed;
    for (const auto& [option, text] : options.changed())
        changed.append(option.name).append("=").append(text).append(" ");
    return {std::string(strategy.name), changed};
}

template <class Side>
void transfer(Side& side, Method& method) {
    side(method.strategy);
    if (side.format >= 2) side(method.options);
}

}  // namespace bt::run
