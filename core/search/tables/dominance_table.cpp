#include "search/tables/dominance_table.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "search/tables/dominance.hpp"

namespace bt::search {
namespace {

// A lower limit on what remains says more. The complement turns the order round, and cannot
// overflow.
Rival ranked(const void* state, Gain remaining) { return {state, ~remaining}; }

}  // namespace

// Groups are compared whole; the stored state gives its own again.
bool DominanceTable::in_group(const Entry& entry, std::string_view group,
                              std::uint64_t hash) const {
    return entry.hash == hash && entry.state != no_state &&
           model_.in_group(states_[entry.state], group);
}

std::optional<Gain> DominanceTable::find(std::string_view group, std::uint64_t hash,
                                         const void* state, Gain enough) const {
    if (entries_.empty()) return std::nullopt;
    for (const Entry& entry : std::span(entries_).subspan(first_way(hash), ways)) {
        if (entry.remaining <= enough && in_group(entry, group, hash) &&
            supersedes(model_, ranked(states_[entry.state], entry.remaining),
                       ranked(state, enough))) {
            return entry.remaining;
        }
    }
    return std::nullopt;
}

void DominanceTable::store(std::string_view group, std::uint64_t hash, const void* state,
                           Gain remaining) {
    if (2 * size() >= entries_.size()) grow();
    if (entries_.empty()) return;
    const std::span<Entry> set = std::span(entries_).subspan(first_way(hash), ways);
    // The new state takes the place of one that it makes needless, or an empty one, or the oldest.
    const auto taken = std::ranges::find_if(set.first(ways - 1), [&](const Entry& entry) {
        return entry.state == no_state ||
               (remaining <= entry.remaining && in_group(entry, group, hash) &&
                supersedes(model_, ranked(state, remaining),
                           ranked(states_[entry.state], entry.remaining)));
    });
    std::uint32_t index = taken->state;
    if (index == no_state) {
        system::MemoryBudget& budget = reservation_.budget();
        if (model_.states_own_memory() ? budget.measures_overdrawn() : budget.overdrawn()) return;
        index = static_cast<std::uint32_t>(size());
        states_.push(state);
    } else {
        taken->state = no_state;  // in case the copy fails
        states_.replace(index, state);
    }
    heap_.resize(states_.heap_bytes());
    std::shift_right(set.begin(), taken + 1, 1);
    set.front() = {hash, remaining, index};
}

void DominanceTable::grow() {
    const std::size_t size = std::max(4 * ways, 2 * entries_.size());
    if (size >= no_state ||
        !reservation_.try_resize(size * (sizeof(Entry) + model_.type().state_size)))
        return;
    for (const Entry& entry : std::exchange(entries_, system::LargeVector<Entry>(size))) {
        if (entry.state == no_state) continue;
        std::size_t way = first_way(entry.hash);
        while (entries_[way].state != no_state) ++way;
        entries_[way] = entry;
    }
}

void DominanceTable::move_into(const std::function<DominanceTable&(std::uint64_t)>& pick) {
    reservation_.resize(0);
    for (const Entry& entry : std::exchange(entries_, {})) {
        if (entry.state == no_state) continue;
        const void* state = states_[entry.state];
        pick(entry.hash).store(model_.group(state), entry.hash, state, entry.remaining);
    }
    states_.release();
    heap_.resize(0);
}

}  // namespace bt::search
