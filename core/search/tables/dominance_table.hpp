// Searched states, by group, each with a limit on the gain that remains from it. That limit holds
// for any state that it dominates. Only finished states come here: one that is still open could
// dominate its own descendant, through which its best completion runs.
//
// It is a cache: each group keeps a few recent states, and without room new ones replace old.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "host/model/model.hpp"
#include "search/tables/state_store.hpp"
#include "system/memory_budget.hpp"

namespace bt::search {

class DominanceTable {
public:
    DominanceTable(const host::Model& model, system::MemoryBudget& budget)
        : model_(model), states_(model, Bytes{1} << 12), reservation_(budget), heap_(budget) {}

    // The remaining gain of a state that dominates this one, if it is at most `enough`.
    std::optional<Gain> find(std::string_view group, std::uint64_t hash, const void* state,
                             Gain enough) const;
    void store(std::string_view group, std::uint64_t hash, const void* state, Gain remaining);

    std::size_t size() const { return states_.size(); }
    DominanceTable sibling() const { return {model_, reservation_.budget()}; }
    void move_into(const std::function<DominanceTable&(std::uint64_t)>& pick);

private:
    static constexpr std::size_t ways = 8;
    static constexpr std::uint32_t no_state = UINT32_MAX;

    struct Entry {
        std::uint64_t hash = 0;
        Gain remaining = 0;
        std::uint32_t state = no_state;
    };

    std::size_t first_way(std::uint64_t hash) const { return hash * ways & (entries_.size() - 1); }
    bool in_group(const Entry& entry, std::string_view group, std::uint64_t hash) const;
    void grow();

    const host::Model& model_;
    system::LargeVector<Entry> entries_;  // sets of `ways`, the newest first
    StateStore states_;
    system::Reservation reservation_;
    system::Reservation heap_;  // what the states own
};

}  // namespace bt::search
