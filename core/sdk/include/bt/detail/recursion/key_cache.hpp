// The keys that one thread of an iterative deepening has opened lately. It is small enough for the
// processor's cache, so a look-up costs about as much as a light node. It catches a move that is
// taken back and moves that commute, which are most repeats; what it forgets is searched again.
#pragma once

#include <bt/abi.h>

#include <array>
#include <bit>
#include <bt/detail/cpu.hpp>
#include <bt/detail/members.hpp>
#include <bt/gain.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace bt::detail {

// The best way to a key that an iterative deepening knows: the most gain, and then the least depth.
struct Arrival {
    Gain gain;
    std::uint32_t depth;
    std::uint32_t pass;  // the last to have opened it; 0 in an empty entry

    // A best path to a solution is a best path to each key on it. So no pass needs a worse path to
    // a key, nor a second one that is only as good.
    BT_INLINE bool covers(const Arrival& later) const {
        if (gain != later.gain) return gain > later.gain;
        return depth != later.depth ? depth < later.depth : pass == later.pass;
    }
};

template <class M>
constexpr std::size_t key_size_of() {
    if constexpr (HasKey<M>) {
        using Key = decltype(std::declval<const M&>().key(std::declval<const StateOf<M>&>()));
        return fixed_key_size<std::remove_cvref_t<Key>>();
    }
    return 0;
}

// Without a bound, a pass opens every state, and a whole table serves it better.
template <class M>
concept FitsKeyCache = HasBound<M> && key_size_of<M>() != 0 && key_size_of<M>() <= 48;

template <class M>
class KeyCache {
public:
    explicit KeyCache(const bt_pass* pass) {
        if (pass == nullptr || pass->cache == nullptr) return;
        buckets_ = static_cast<Bucket*>(pass->cache);
        shift_ = 65 - static_cast<unsigned>(std::bit_width(pass->cache_bytes / sizeof(Bucket)));
        pass_ = pass->number;
    }

    bool is_in_use() const { return buckets_ != nullptr; }

    // If it is none, the state must now be opened.
    BT_INLINE bool is_repeat(const M& model, const StateOf<M>& state, Gain gain,
                             std::size_t depth) {
        Entry met{{}, {gain, static_cast<std::uint32_t>(depth), pass_}};
        const auto& key = model.key(state);
        std::memcpy(met.key.data(), bytes_of(flattened(key)).data, key_size_of<M>());
        std::uint64_t hash = 0;
        for (const std::uint64_t word : met.key)
            hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
        Bucket& bucket = buckets_[(hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> shift_];
        for (Entry* entry : {&bucket.shallow, &bucket.latest}) {
            if (!entry->has_key_of(met)) continue;
            if (entry->arrival.covers(met.arrival)) return true;
            entry->arrival = met.arrival;
            return false;
        }
        const Arrival& held = bucket.shallow.arrival;
        (held.pass != pass_ || held.depth >= depth ? bucket.shallow : bucket.latest) = met;
        return false;
    }

private:
    struct Entry {
        std::array<std::uint64_t, (key_size_of<M>() + 7) / 8> key;
        Arrival arrival;

        BT_INLINE bool has_key_of(const Entry& other) const {
            std::uint64_t difference = 0;
            for (std::size_t index = 0; index < key.size(); ++index)
                difference |= key[index] ^ other.key[index];
            return difference == 0 && arrival.pass != 0;
        }
    };

    // A shallow node has a large subtree, and must outlast the nodes in it.
    struct Bucket {
        Entry shallow, latest;
    };

    Bucket* buckets_ = nullptr;
    unsigned shift_ = 0;
    std::uint32_t pass_ = 0;
};

}  // namespace bt::detail
