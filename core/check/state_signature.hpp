// All that the members say of a state and of its children. States and choices are compared this
// way, since their bytes may hold padding, pointers or harmless leftovers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/failure.hpp"
#include "host/model/model.hpp"

namespace bt::check {

struct MemberResult {
    const char* member;
    std::int64_t number;  // for a key or a group, a hash
    bool of_child;
};

using StateSignature = std::vector<MemberResult>;

// It looks at up to `states` states, depth first, but at least at every child. If a member
// fails, the path of the failure starts from this state.
StateSignature signature_of(const host::Model& model, const void* state, std::size_t states = 0);

struct Difference {
    std::string member;  // `apply` when it is a child that differs
    std::string text;    // "bound gives 3, then 4"
};

std::optional<Difference> difference(const StateSignature& first, const StateSignature& second);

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
