// A model as networks, one for each face. The author's variables have the same numbers in both.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/network.hpp"
#include "constraints/model/aliases.hpp"
#include "constraints/model/implicit_limits.hpp"

namespace bt::cp {

// A network, and its state when all that follows at the root has followed.
struct RootedNetwork {
    Network network;
    std::vector<Value> root;
    std::optional<Source> failure;  // then `root` has only the domains as they were declared
};

// Any thread may use it.
class CompiledModel {
public:
    // Only the enabled statements count.
    CompiledModel(const Description& description, std::vector<bool> enabled, MemoryAccount& memory);

    const Description& description() const { return description_; }
    const ImplicitLimits& limits() const { return limits_; }
    const Aliases& aliases() const { return aliases_; }
    View resolve(View x) const { return resolved(aliases_.views, x); }
    // The networks' first variables are the author's. These many signed ones.
    Var model_vars() const { return static_cast<Var>(2 * aliases_.originals.size()); }
    std::optional<View> gain() const;

    const RootedNetwork& plain() const { return plain_; }
    // It is built when it is first needed.
    const Network& learning() const;

private:
    Network build(bool learns, const RootedNetwork* earlier) const;
    RootedNetwork rooted(Network network) const;

    const Description& description_;
    MemoryAccount& memory_;
    std::vector<bool> enabled_;
    ImplicitLimits limits_;
    Aliases aliases_;
    RootedNetwork plain_;
    mutable std::mutex mutex_;
    mutable std::optional<Network> learning_;
};

}  // namespace bt::cp
