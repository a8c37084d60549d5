#pragma once

#include <cstdint>

#include "host/failure.hpp"

namespace bt::check {

// Runs members on one choice of a state, or on what it leads to. If they fail, the failure's path
// leads from that state, through the choice, to where they did.
template <class Body>
decltype(auto) under_choice(std::uint64_t position, const Body& body) {
    try {
        return body();
    } catch (const host::PluginFailure& failure) {
        host::Path path = failure.path().value_or(host::Path{});
        path.insert(path.begin(), position);
        throw failure.at(std::move(path));
    }
}

}  // namespace bt::check
