// The linear relaxation of a network, which sees what counting proves and propagation cannot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "constraints/engine/store.hpp"

namespace bt::cp {

class Relaxation {
public:
    // The store is at its root. `gain` is to be maximised. It is null if the network has no useful
    // rows, or if they would need more than this memory.
    static std::unique_ptr<Relaxation> of(const Store& store, std::optional<View> gain,
                                          std::size_t most_bytes);
    virtual ~Relaxation() = default;

    // Solves it for the store's bounds, from the basis that it last had, and charges the store for
    // the work. It stops after about `most_work`, and a later call goes on from there. Like a
    // propagator, it narrows bounds with reasons, and is false at a contradiction.
    virtual bool propagate(Store& store, std::uint64_t most_work) = 0;
    // Whether the last call reached the end.
    virtual bool is_solved() const = 0;
    virtual std::size_t bytes() const = 0;
};

}  // namespace bt::cp
