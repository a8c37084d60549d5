// The bounds of recent states. A small state, such as a set of visited places, is often reached by
// many paths, and members are deterministic, so equal bytes have equal bounds. It is in use only
// while that makes the search faster. It halves the time of depth-first search on assignments,
// tours and single-machine schedules.
#pragma once

#include <array>
#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/bytes_id.hpp>
#include <bt/detail/kernels/method_timer.hpp>
#include <bt/detail/members.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

namespace bt::detail {

template <class M>
concept FitsBoundCache = HasBound<M> && !HasUndo<M> && std::is_trivially_copyable_v<StateOf<M>> &&
                         sizeof(StateOf<M>) <= 24;

template <class M>
class BoundCache {
public:
    bool is_in_use() const { return !timer_.takes_first(); }

    void record(std::uint64_t nodes, double seconds) {
        // Nodes this quick have less to spare than a look-up costs.
        if (!is_in_use() && static_cast<double>(nodes) > 100e6 * seconds) return;
        timer_.record(nodes, seconds);
        if (is_in_use() && !table_) table_ = std::make_unique<Table>();
    }

    BT_INLINE std::int64_t bound(const M& model, StateOf<M> state) {
        clear_padding(state);
        Key key{};
        std::memcpy(key.data(), std::addressof(state), sizeof state);
        std::uint64_t hash = 0;
        for (const std::uint64_t word : key) hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15;
        Entry& entry = (*table_)[hash >> (64 - index_bits)];
        std::uint64_t difference = 0;
        for (std::size_t index = 0; index < key.size(); ++index)
            difference |= entry.key[index] ^ key[index];
        const bool is_hit = difference == 0 && entry.bound != unknown;
        if (is_hit && hits_to_check_ == 0) return entry.bound;
        const std::int64_t bound = model.bound(state);
        if (is_hit) hits_to_check_ = bound == entry.bound ? hits_to_check_ - 1 : UINT64_MAX;
        entry = {key, bound};
        return bound;
    }

private:
    static constexpr unsigned index_bits = 14;
    static constexpr std::int64_t unknown = INT64_MIN;

    using Key = std::array<std::uint64_t, (sizeof(StateOf<M>) + 7) / 8>;
    struct Entry {
        Key key{};
        std::int64_t bound = unknown;
    };
    using Table = std::array<Entry, std::size_t{1} << index_bits>;

    std::unique_ptr<Table> table_;
    // A state may stand for data outside it, which its bytes do not show. So the first hits are
    // checked, and all of them once one was wrong.
    std::uint64_t hits_to_check_ = 1000;
    MethodTimer timer_;  // without it, and with it
};

}  // namespace bt::detail
