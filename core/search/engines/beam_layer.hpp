// The children of one layer of a beam, and the choice of those that go on.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/model/model.hpp"
#include "search/tables/blocks.hpp"
#include "search/tables/state_store.hpp"
#include "system/memory_budget.hpp"

namespace bt::search {

struct Child {
    const void* state;
    Gain gain, ceiling, guess;
    std::size_t parent;  // an index into the layer above
    std::uint64_t position;
    std::size_t name_start;  // its group, then its key
    std::uint32_t group_size, key_size;
};

// A child with what it is sorted by, so that sorting stays in the cache.
struct Ranked {
    std::uint64_t hash;  // of its group, or else of its key
    Gain rank;
    const Child* child;
    const char* name;
};

// What one thread has made. Children are dealt into parts by hash, so that rivals meet in one.
class alignas(64) ChildBuffer {
public:
    ChildBuffer(const host::Model& model, system::MemoryBudget& budget)
        : states_(model),
          reservation_(budget),
          by_group_(model.has_dominance()),
          owns_memory_(model.states_own_memory()) {}

    // It has room for several times `width`; past that it turns away the least hopeful.
    void reset(std::size_t parts, std::size_t width);
    // False when the budget is spent.
    bool add(const bt_node& node, std::size_t parent, Gain ceiling);

    // False when the budget has no room for what it holds.
    bool fits();
    void list_part(std::size_t part, std::vector<Ranked>& into) const;
    Gain dropped_ceiling() const { return dropped_ceiling_; }

private:
    struct Member {
        std::uint64_t hash;
        const Child* child;
    };

    void raise_threshold();

    StateStore states_;
    Blocks<Child> children_;
    std::string names_;
    std::vector<std::vector<Member>> parts_;
    system::Reservation reservation_;
    bool by_group_, owns_memory_;
    std::size_t room_ = 0;
    std::size_t next_threshold_at_ = 0;
    Gain threshold_ = no_gain;
    Gain dropped_ceiling_ = no_gain;
};

struct DroppedChildren {
    std::uint64_t duplicates = 0;
    std::uint64_t dominated = 0;
};

// Removes each child for which another has the same key, or dominates it, with no less gain. All
// are at one depth, so none can be removed for the sake of its own ancestor.
DroppedChildren drop_redundant(const host::Model& model, std::vector<Ranked>& children);

}  // namespace bt::search
